import type { Random } from '../../math/random.js';
import { sum } from '../../math/statistics.js';
import { Progress } from '../../stopping/progress.js';
import { thin } from '../evidence.js';
import { finalLossOfPruned } from '../pruned.js';
import type { Observation } from '../sampler.js';
import type { Search } from '../sequences.js';
import type { Position } from '../space/space.js';
import { paretoFronts, type Losses } from './fronts.js';

export interface Result {
  position: Position;
  losses: Losses;
  /** Unknown of a trial that was pruned before it reported what the constraints name. */
  violations?: readonly number[];
}

/** A fit's cost grows with the cube of its size, and there is one for each metric and constraint. */
const mostResults = 100;
const mostBest = 40;
const mostLeaders = 12;

export function breach({ violations = [] }: Pick<Result, 'violations'>): number {
  return sum(violations.map((violation) => Math.max(0, violation)));
}

export function resultsOf({ positionsOf, context }: Search, history: readonly Observation[]): Result[] {
  const peers = history.filter((one) => one.state === 'pruned' || breach(one) === 0);
  const finalLoss = finalLossOfPruned(peers, new Progress(context.summary ?? 'best'));
  const positions = positionsOf(history);
  return history.flatMap(({ state, loss, losses, curve, violations }, index) => {
    const position = positions[index];
    if (position === undefined || loss === undefined || state === 'running') return [];
    return { position, losses: losses ?? [state === 'pruned' ? finalLoss(loss, curve) : loss], violations };
  });
}

/** As many fronts as a model can use, and then those that break a constraint, the nearest misses first. */
export function bestFirst(results: readonly Result[]): Result[][] {
  const broken = results.filter((result) => breach(result) > 0).sort((one, other) => breach(one) - breach(other));
  return [
    ...paretoFronts(
      results.filter((result) => breach(result) === 0),
      ({ losses }) => losses,
      mostBest,
    ),
    ...broken.map((result) => [result]),
  ];
}

/** The best, the latest and a spread of the rest. The latest keep the search from asking the same question again. */
export function affordable(results: Result[], ranked: Result[][]): Result[] {
  if (results.length <= mostResults) return results;
  const best = ranked.flatMap((front) => thin(front, mostBest)).slice(0, mostBest);
  const kept = new Set([...best, ...results.slice(-0.35 * mostResults)]);
  return [
    ...kept,
    ...thin(
      results.filter((result) => !kept.has(result)),
      mostResults - kept.size,
    ),
  ];
}

/** Where to look closely. The first is climbed from, so it is drawn from the front. */
export function leadersOf(ranked: Result[][], random: Random): Position[] {
  const best = ranked
    .flatMap((front) => thin(front, mostLeaders))
    .slice(0, Math.max(5, Math.min(ranked[0]!.length, mostLeaders)));
  return [random.pick(ranked[0]!), ...best].map(({ position }) => position);
}
