import { median } from '../math/statistics.js';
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

/**
 * Reads a history that only ever grows, locating each point once. Points outside the space are left out: they cannot be
 * placed, and moving them to its edge would credit the edge with their results.
 */
export function evidenceReader(space: Space): (history: readonly Observation[]) => Evidence {
  const positions: (Position | undefined)[] = [];
  return (history) => {
    for (const { params } of history.slice(positions.length)) positions.push(space.locate(params));
    const floor = prunedFloor(history);
    const evidence: Evidence = { results: [], failures: [], running: [] };
    history.forEach(({ state, loss }, index) => {
      const position = positions[index];
      if (!position || state === 'lost') return;
      if (state === 'running') evidence.running.push(position);
      else if (state === 'failed') evidence.failures.push(position);
      else if (loss !== undefined) {
        evidence.results.push({ position, loss: state === 'pruned' ? Math.max(loss, floor) : loss });
      }
    });
    return evidence;
  };
}

/** A pruned trial was behind its peers, so however good its last report, it counts as no better than the median. */
function prunedFloor(history: readonly Observation[]): number {
  if (!history.some(({ state }) => state === 'pruned')) return -Infinity;
  const losses = history.flatMap(({ state, loss }) => (state === 'completed' && loss !== undefined ? [loss] : []));
  return losses.length === 0 ? -Infinity : median(losses);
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
