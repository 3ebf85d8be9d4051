import type { RetryPolicy } from '../../../domain/jobs/policy.js';

export interface EvalPosition {
  /** How many models have been found. */
  count: number;
  concurrency: number;
  policy: RetryPolicy;
  /** The keys of the models whose job is live. */
  running: string[];
  /** Those of the others that have no result. */
  waiting: string[];
  /** It takes another run's models as they appear, and ends after it. */
  follows?: boolean;
}
