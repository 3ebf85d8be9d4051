import { groupBy } from '../../../domain/collections.js';
import { trialNumber } from '../../../domain/jobs/keys.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import { lossOf, type Trial, type TrialResult } from './trial.js';

export interface Ranking {
  goal: Metric['goal'];
  repeats?: number;
}

/** What a point has scored. */
export interface PointScore {
  /** The first of its trials that have a score. */
  trial: string;
  /** Their mean. */
  value: number;
  /** How many they are, in a sweep with repeats. */
  n?: number;
}

/** The one rule for what is best. A point that lacks a seed may owe its mean to luck, and ranks behind all that are whole. */
export function bestFirst(ranking: Ranking): (one: PointScore, other: PointScore) => number {
  return (one, other) =>
    Number(isWhole(other, ranking)) - Number(isWhole(one, ranking)) ||
    lossOf(one.value, ranking) - lossOf(other.value, ranking) ||
    trialNumber(one.trial) - trialNumber(other.trial);
}

export function isWhole({ n = 1 }: PointScore, { repeats = 1 }: Ranking): boolean {
  return n >= repeats;
}

/** A point's score once another of its trials has ended. Only one that completed with a finite value counts. */
export function withTrial(
  known: PointScore | undefined,
  trial: string,
  { state, value = NaN }: Pick<TrialResult, 'state' | 'value'>,
  { repeats = 1 }: Ranking,
): PointScore | undefined {
  if (state !== 'completed' || !Number.isFinite(value)) return known;
  if (known === undefined) return repeats > 1 ? { trial, value, n: 1 } : { trial, value };
  const n = (known.n ?? 1) + 1;
  const first = trialNumber(trial) < trialNumber(known.trial) ? trial : known.trial;
  return { trial: first, value: (known.value * (n - 1) + value) / n, n };
}

/** Every point that has a score, best first, with its trials. */
export function rankPoints(trials: readonly Trial[], ranking: Ranking): { score: PointScore; trials: Trial[] }[] {
  const points = groupBy(trials, ({ point }) => point).flatMap((trials) => {
    const score = trials.reduce<PointScore | undefined>(
      (known, { key, result }) => (result ? withTrial(known, key, result, ranking) : known),
      undefined,
    );
    return score ? { score, trials } : [];
  });
  const compare = bestFirst(ranking);
  return points.sort((one, other) => compare(one.score, other.score));
}

/** Such as ` (mean of 3)`, to follow a value. */
export function meanNote({ n }: PointScore): string {
  return n === undefined ? '' : ` (mean of ${n})`;
}
