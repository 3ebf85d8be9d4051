import { Random } from '../../math/random.js';
import { median, sum } from '../../math/statistics.js';
import { thin } from '../evidence.js';
import { metricOf } from '../gp/kernel.js';
import { maximize, type Score } from '../gp/maximize.js';
import { logChanceOfSuccess } from '../gp/success.js';
import type { Observation, Sampler } from '../sampler.js';
import type { Search } from '../sequences.js';
import type { Position, Space } from '../space/space.js';
import { paretoFronts, type Losses } from './fronts.js';
import { logHypervolumeGain } from './improvement.js';
import { Surrogate } from './surrogate.js';

interface Result {
  position: Position;
  losses: Losses;
  /** Unknown of a trial that was pruned before it reported what the constraints name. */
  violations?: readonly number[];
}

const leastResults = 5;
/** A fit's cost grows with the cube of its size, and there is one for each metric and constraint. */
const mostResults = 100;
const mostPending = 32;
const mostLeaders = 12;

/**
 * Bayesian optimisation for several metrics, or under constraints: where a trial is expected to add the most
 * hypervolume, times its chance of keeping the constraints and not failing. It has no answer while there is one metric
 * and no constraint has been broken, nor until there are results enough to learn from.
 */
export function tradeOffSampler({ space, seed, tried }: Search): Sampler {
  return {
    suggest(history) {
      if (!history.some((one) => one.losses !== undefined || breach(one) > 0)) return undefined;
      const results = resultsOf(space, history);
      if (results.length < leastResults) return undefined;
      const ranked = bestFirst(results);
      const placed = (state: Observation['state']): Position[] =>
        history
          .filter((one) => one.state === state)
          .slice(-mostPending)
          .map(({ params }) => space.locate(params))
          .filter((position) => position !== undefined);
      const score = scoreOf(space, affordable(results, ranked), placed('running'), placed('failed'));
      if (score === undefined) return undefined;

      const random = new Random(seed, 'trade-off', history.length);
      for (const { position } of maximize(space, score, leadersOf(ranked, random), random)) {
        const params = space.paramsAt(position);
        if (tried.admits(params)) return params;
      }
      return undefined;
    },
  };
}

function scoreOf(space: Space, results: Result[], running: Position[], failures: Position[]): Score | undefined {
  const metric = metricOf(space);
  const fit = (valueOf: (result: Result) => number | undefined): Surrogate | undefined => {
    const known = results.filter((result) => valueOf(result) !== undefined);
    const values = known.map(valueOf) as number[];
    if (values.every((value) => value === values[0])) return undefined;
    return new Surrogate(
      metric,
      known.map(({ position }) => position),
      values,
      [...running, ...failures],
    );
  };
  const constraints = (results.find(({ violations }) => violations)?.violations ?? []).flatMap(
    (_, index) => fit(({ violations }) => violations?.[index])?.logChanceBelow(0) ?? [],
  );
  const logChance: Score = (position) => sum(constraints.map((score) => score(position)));
  const logSuccess = logChanceOfSuccess(metric, {
    results: results.map(({ position, losses }) => ({ position, loss: losses[0]! })),
    failures,
    running,
  });
  const safety: Score = (position) => logChance(position) + 2 * logSuccess(position);

  const feasible = results.filter((result) => breach(result) === 0 && (result.violations || constraints.length === 0));
  if (feasible.length === 0) return constraints.length > 0 ? safety : undefined;
  // A metric that has never varied says nothing of where to look.
  const objectives = results[0]!.losses.flatMap((_, index) => {
    const surrogate = fit(({ losses }) => losses[index]);
    return surrogate ? { index, surrogate } : [];
  });
  if (objectives.length === 0) return undefined;
  const lossesOf = ({ losses }: Result): Losses => objectives.map(({ index }) => losses[index]!);
  const guessAt = (position: Position): Losses => objectives.map(({ surrogate }) => surrogate.guessAt(position));
  const awaited = running.filter((position) => logChance(position) > Math.log(0.5));
  const gain = logHypervolumeGain(
    objectives.map(({ surrogate }) => surrogate),
    [...feasible.map(lossesOf), ...awaited.map(guessAt)],
    results.map(lossesOf),
  );
  return (position) => gain(position) + safety(position);
}

function breach({ violations = [] }: Pick<Result, 'violations'>): number {
  return sum(violations.map((violation) => Math.max(0, violation)));
}

/** A pruned trial was behind its peers, so it counts as no better than their median. */
function resultsOf(space: Space, history: readonly Observation[]): Result[] {
  const peers = history.flatMap((one) => (one.state === 'completed' && breach(one) === 0 ? (one.loss ?? []) : []));
  const floor = peers.length > 0 ? median(peers) : -Infinity;
  return history.flatMap(({ params, state, loss, losses, violations }) => {
    const position = loss === undefined || state === 'running' ? undefined : space.locate(params);
    if (position === undefined || loss === undefined) return [];
    return { position, losses: losses ?? [state === 'pruned' ? Math.max(loss, floor) : loss], violations };
  });
}

/** Front by front, and then those that break a constraint, the nearest misses first. */
function bestFirst(results: readonly Result[]): Result[][] {
  const broken = results.filter((result) => breach(result) > 0).sort((one, other) => breach(one) - breach(other));
  return [
    ...paretoFronts(
      results.filter((result) => breach(result) === 0),
      ({ losses }) => losses,
    ),
    ...broken.map((result) => [result]),
  ];
}

/** The best, the latest and a spread of the rest. The latest keep the search from asking the same question again. */
function affordable(results: Result[], ranked: Result[][]): Result[] {
  if (results.length <= mostResults) return results;
  const best = ranked.flatMap((front) => thin(front, 0.4 * mostResults)).slice(0, 0.4 * mostResults);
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
function leadersOf(ranked: Result[][], random: Random): Position[] {
  const best = ranked
    .flatMap((front) => thin(front, mostLeaders))
    .slice(0, Math.max(5, Math.min(ranked[0]!.length, mostLeaders)));
  return [random.pick(ranked[0]!), ...best].map(({ position }) => position);
}
