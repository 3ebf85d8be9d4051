import { groupBy } from '../../../domain/collections.js';
import { trialNumber } from '../../../domain/jobs/keys.js';
import { lexicographic, paretoFronts, type Losses } from '../../../domain/search/pareto/fronts.js';
import type { Metric, SweepSpec } from '../../../domain/spec/sweep.js';
import { plural } from '../../../domain/text.js';
import { isFeasible, lossOf, searchTrials, type Trial, type TrialResult } from './trial.js';

export interface Ranking {
  goal: Metric['goal'];
  /** In a sweep that lists them. `goal` is the first's. */
  metrics?: Pick<Metric, 'name' | 'goal'>[];
  repeats?: number;
  /** How many seeds confirm a point. */
  seeds?: number;
}

/** What a point has scored. */
export interface PointScore {
  /** The first of its trials that have a score. */
  trial: string;
  /** Their mean. */
  value: number;
  /** The mean of each of `metrics`. */
  values?: Record<string, number>;
  /** How many they are, in a sweep with repeats. */
  n?: number;
  /** They are its new seeds. The trials that it was chosen for would carry their luck into the mean. */
  confirmed?: boolean;
  /** One of them broke a constraint, so the point is never ranked. */
  isInfeasible?: boolean;
}

export interface RankedPoint {
  score: PointScore;
  /** All that ran it, whether or not they count in `score`. */
  trials: Trial[];
  /** It is the winner or, with several metrics, on the Pareto front. */
  isBest: boolean;
}

export function rankingOf({ metric, metrics, repeats, confirm }: SweepSpec): Ranking | undefined {
  return (
    metric && {
      goal: metric.goal,
      metrics: metrics?.map(({ name, goal }) => ({ name, goal })),
      repeats,
      seeds: confirm?.seeds,
    }
  );
}

/**
 * The one rule for what is best. Confirmed points come first, once the search's own best `isTested` too: until then,
 * they were picked from fewer trials, or by another metric.
 * A point that lacks a seed may owe its mean to luck, and ranks behind those that are whole.
 * Of several metrics the first decides, then the next, so the point that comes first is on the front.
 */
export function bestFirst(ranking: Ranking, isTested = true): (one: PointScore, other: PointScore) => number {
  const comesFirst = ({ confirmed = false }: PointScore): number => Number(isTested && confirmed);
  return (one, other) =>
    comesFirst(other) - comesFirst(one) ||
    Number(isWhole(other, ranking)) - Number(isWhole(one, ranking)) ||
    lexicographic(lossesOf(one, ranking), lossesOf(other, ranking)) ||
    trialNumber(one.trial) - trialNumber(other.trial);
}

export function isWhole({ n = 1, confirmed }: PointScore, { repeats = 1, seeds = 1 }: Ranking): boolean {
  return n >= (confirmed ? seeds : repeats);
}

/** One for each metric, and NaN where it has no value. */
export function lossesOf({ value = NaN, values }: Pick<TrialResult, 'value' | 'values'>, ranking: Ranking): Losses {
  return ranking.metrics?.map((metric) => lossOf(values?.[metric.name] ?? NaN, metric)) ?? [lossOf(value, ranking)];
}

/** A point's score once another of its trials has ended. Only one that completed with finite values counts. */
export function withTrial(
  known: PointScore | undefined,
  trial: string,
  result: Pick<TrialResult, 'state' | 'value' | 'values' | 'violations'> & Pick<Trial, 'confirms'>,
  ranking: Ranking,
): PointScore | undefined {
  if (result.state !== 'completed' || !lossesOf(result, ranking).every(Number.isFinite)) return known;
  if (known && (known.confirmed ?? false) !== (result.confirms ?? false))
    return known.confirmed ? known : withTrial(undefined, trial, result, ranking);
  const n = known ? (known.n ?? 1) + 1 : 1;
  const meanWith = (earlier = 0, latest = NaN): number => (earlier * (n - 1) + latest) / n;
  const values = ranking.metrics?.map(({ name }) => [name, meanWith(known?.values?.[name], result.values?.[name])]);
  return {
    trial: known && trialNumber(known.trial) < trialNumber(trial) ? known.trial : trial,
    value: meanWith(known?.value, result.value),
    ...(values && { values: Object.fromEntries(values) as Record<string, number> }),
    ...((n > 1 || (ranking.repeats ?? 1) > 1) && { n }),
    ...(result.confirms && { n, confirmed: true }),
    ...((known?.isInfeasible || !isFeasible(result)) && { isInfeasible: true }),
  };
}

/** Every point that has a score and keeps the constraints, best first: with several metrics, front by front. */
export function rankPoints(trials: readonly Trial[], ranking: Ranking): RankedPoint[] {
  const points = groupBy(trials, ({ point }) => point).flatMap((trials) => {
    const score = trials.reduce<PointScore | undefined>(
      (known, { key, result, confirms }) =>
        result ? withTrial(known, key, confirms ? { ...result, confirms } : result, ranking) : known,
      undefined,
    );
    return score && !score.isInfeasible ? { score, trials } : [];
  });
  const compare = bestFirst(ranking, isLeaderTested(trials, ranking));
  points.sort((one, other) => compare(one.score, other.score));
  if ((ranking.metrics?.length ?? 1) === 1) return points.map((point, rank) => ({ ...point, isBest: rank === 0 }));

  return [true, false]
    .map((wanted) => points.filter(({ score }) => isWhole(score, ranking) === wanted))
    .flatMap((alike) => paretoFronts(alike, ({ score }) => lossesOf(score, ranking)))
    .flatMap((front, rank) => front.map((point) => ({ ...point, isBest: rank === 0 })));
}

/** Whether a new seed of the search's best point has run to its end, well or badly. */
function isLeaderTested(trials: readonly Trial[], ranking: Ranking): boolean {
  const tests = trials.filter(({ confirms, result }) => confirms && result && result.state !== 'cancelled');
  const [leader] = tests.length > 0 ? rankPoints(searchTrials(trials), ranking) : [];
  return tests.some(({ point }) => point === leader?.trials[0]?.point);
}

/** Such as ` (mean of 3)`, to follow a value. */
export function meanNote({ n, confirmed }: PointScore): string {
  return n === undefined ? '' : ` (mean of ${confirmed ? plural(n, 'new seed') : n})`;
}
