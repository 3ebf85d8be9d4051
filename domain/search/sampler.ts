import type { Summary } from '../stopping/progress.js';
import type { Params } from '../values.js';

/** What is known of one point that a sweep has tried or is trying. */
export interface Observation {
  params: Params;
  /** `failed` may be the settings' fault, as when training diverges. `lost` is not: a dead node, or a cancel. */
  state: 'running' | 'completed' | 'pruned' | 'failed' | 'lost';
  /** Finite, and lower is better whatever the sweep's goal. Completed points have one; pruned ones their last. */
  loss?: number;
  /** A loss for each report so far. One that was not finite is Infinity. */
  curve?: ArrayLike<number>;
  /** In a sweep with several metrics, a loss for each. */
  losses?: number[];
  /** One for each of the sweep's constraints, which is kept if this is at most 0. */
  violations?: number[];
}

/** What a search knows beyond its spec and its own trials. */
export interface SearchContext {
  /**
   * The results of earlier searches, one list each. Their params may lack parameters, have others or lie outside the
   * space, and their losses may be on any scale.
   */
  sources?: readonly (readonly Observation[])[];
  /** Which of its reports scores a trial. The best, by default. */
  summary?: Summary;
}

export interface Sampler {
  /**
   * The next point, or undefined when the space is used up. `history` holds every earlier point in order, those that
   * the user added too. The answer depends on it and the seed alone, so a restart changes nothing.
   */
  suggest(history: readonly Observation[]): Params | undefined;
}
