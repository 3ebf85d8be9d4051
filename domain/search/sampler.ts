import type { Params } from '../values.js';

/** What is known of one point that a sweep has tried or is trying. */
export interface Observation {
  params: Params;
  /** `failed` may be the settings' fault, as when training diverges. `lost` is not: a dead node, or a cancel. */
  state: 'running' | 'completed' | 'pruned' | 'failed' | 'lost';
  /** Finite, and lower is better whatever the sweep's goal. Completed points have one; pruned ones their last. */
  loss?: number;
}

export interface Sampler {
  /**
   * The next point, or undefined when the space is used up. `history` holds every earlier point in order, those that
   * the user added too. The answer depends on it and the seed alone, so a restart changes nothing.
   */
  suggest(history: readonly Observation[]): Params | undefined;
}
