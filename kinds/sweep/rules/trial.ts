import type { Stat } from '../../../domain/metrics/stats.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import type { Params } from '../../../domain/values.js';

export type TrialEnd = 'completed' | 'failed' | 'pruned' | 'cancelled';

/** What a trial was given. */
export interface TrialValues {
  params: Params;
  /** The number of the point that it tries, from 1. With `repeats`, several trials share one. */
  point: number;
  /** Which of the point's repeats it is, from 0. This is `${seed}`. */
  repeat: number;
  /** The key of the request, if a user added it. */
  added?: string;
  /** It runs one of the search's best points again, with a new seed. */
  confirms?: boolean;
}

export interface TrialResult {
  state: TrialEnd;
  /** The sweep's metric under its `summary`. A trial that did not complete has one too, if it reported any. */
  value?: number;
  /** Each of the sweep's `metrics`, by name. */
  values?: Record<string, number>;
  /** One for each of its `constraints`, which is kept if this is at most 0. */
  violations?: number[];
  /** The metric of `value` in full. */
  stat?: Stat;
  /** The last value of everything that it reported. */
  metrics: Record<string, number>;
  /** Of the report that gave `value`. */
  step?: number;
  /** Every metric at that step. */
  atBest?: Record<string, number>;
  /** How its reports were read, where the user might think otherwise. */
  warnings?: string[];
  reason?: string;
  /** It failed because the sweep's metric could mean several series, as every other trial would. */
  isAmbiguous?: boolean;
  /** It failed for a cause that its values had no part in, such as a lost node. */
  blameless?: boolean;
  /** This stands in for a result whose record is missing or damaged. */
  isLost?: boolean;
  /** The job whose log explains a failure. */
  job?: string;
  startedAt?: number;
  endedAt: number;
}

export interface Trial extends TrialValues {
  key: string;
  round: number;
  result?: TrialResult;
  /** What is wrong with the record of its values. */
  damage?: string;
  /** No other record says what they were. */
  isUnknown?: boolean;
}

export function isFeasible({ violations = [] }: Pick<TrialResult, 'violations'>): boolean {
  return violations.every((violation) => violation <= 0);
}

/** A metric's value turned so that lower is better. */
export function lossOf(value: number, { goal }: Pick<Metric, 'goal'>): number {
  return goal === 'maximize' ? -value : value;
}

/** `run_cap` counts only these. */
export function searchTrials(trials: readonly Trial[]): Trial[] {
  return trials.filter(({ confirms }) => !confirms);
}
