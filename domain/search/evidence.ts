import { Progress, type Summary } from '../stopping/progress.js';
import { finalLossOfPruned } from './pruned.js';
import type { Observation } from './sampler.js';
import type { Position, Space } from './space/space.js';

export interface Result {
  position: Position;
  loss: number;
}

/** What a history says about the space, each list in the order of the trials. Lost trials say nothing. */
export interface Evidence {
  results: Result[];
  failures: Position[];
  running: Position[];
}

/** Gives the position of each point of a history. One that is outside the space has none. */
export type PositionReader = (history: readonly Observation[]) => readonly (Position | undefined)[];

/** For a history that only ever grows, so that each point is located once. */
export function positionReader(space: Space): PositionReader {
  const positions: (Position | undefined)[] = [];
  return (history) => {
    for (const { params } of history.slice(positions.length)) positions.push(space.locate(params));
    return positions;
  };
}

/** Points outside the space are left out, since moving them to its edge would credit the edge with their results. */
export function evidenceReader(
  positionsOf: PositionReader,
  summary: Summary = 'best',
): (history: readonly Observation[]) => Evidence {
  return (history) => {
    const positions = positionsOf(history);
    const finalLoss = finalLossOfPruned(history, new Progress(summary));
    const evidence: Evidence = { results: [], failures: [], running: [] };
    history.forEach(({ state, loss, curve }, index) => {
      const position = positions[index];
      if (!position || state === 'lost') return;
      if (state === 'running') evidence.running.push(position);
      else if (state === 'failed') evidence.failures.push(position);
      else if (loss !== undefined) {
        evidence.results.push({ position, loss: state === 'pruned' ? finalLoss(loss, curve) : loss });
      }
    });
    return evidence;
  };
}

/** The `count` lowest losses, best first. Finding the cut-off first spares a long history a slow sort. */
export function bestResults(results: readonly Result[], count: number): Result[] {
  const cutOff = new Float64Array(results.map(({ loss }) => loss)).sort()[count - 1] ?? Infinity;
  const best = results.filter(({ loss }) => loss <= cutOff);
  return best.sort((one, other) => one.loss - other.loss).slice(0, count);
}

/** `count` of the items, evenly spaced. */
export function thin<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}
