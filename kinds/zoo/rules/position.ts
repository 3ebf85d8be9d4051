import type { RetryPolicy } from '../../../domain/jobs/policy.js';
import type { Load } from './load.js';

export interface ZooPosition extends Load {
  policy: RetryPolicy;
  /** How many pairs have keys. */
  started: number;
  /** The keys of those that have no result. */
  playing: string[];
  /** The keys of their matches that hold a slot already. */
  live: string[];
  arrivals: number;
  hasImports: boolean;
  hasGate: boolean;
}
