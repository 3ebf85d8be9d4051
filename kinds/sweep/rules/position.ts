import type { RetryPolicy } from '../../../domain/jobs/policy.js';
import type { SweepRules, Tally } from './tally.js';
import type { Packed } from './unfinished.js';

export interface StagePosition {
  name?: string;
  fansOut: boolean;
  allowFailures: number;
  policy: RetryPolicy;
  /** With a limit come the keys of the jobs that count against it already. */
  limit?: { concurrency: number; live: string[] };
}

export interface SweepPosition {
  /** How many trials have values. */
  made: number;
  cap?: number;
  concurrency: number;
  /** Its name, for Temporal's UI. */
  metric?: string;
  rules: SweepRules;
  tally: Tally;
  stages: StagePosition[];
  /** A suggestion may then take a second. */
  fitsModel: boolean;
  stopsEarly: boolean;
  /** How many trials will confirm the best points, when the search has ended. */
  confirmations?: number;
  /** Trials with a job launched. */
  running: Packed;
  /** The other trials that have no result. */
  waiting: Packed;
}

export interface FanOut {
  /** Zero if the pattern matched nothing, or too much. */
  count: number;
  /** Spans of items that have succeeded already. Any that is left out is found so when it is launched. */
  done: [from: number, before: number][];
}

/** One round of a trial. The round keeps a late copy of this activity from scoring the next. */
export interface TrialRef {
  key: string;
  round: number;
}
