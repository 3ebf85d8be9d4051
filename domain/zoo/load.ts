import { minigo2019 } from '../pairing/minigo.js';
import type { ZooSpec } from '../spec/zoo.js';

/** In match jobs that have yet to end. */
export interface Load {
  /** The most at once. */
  slots: number;
  /** Refills wait until there are no more than this. */
  lowWater: number;
}

/** Minigo's caps count tasks, and here a task is a game. */
export function loadOf({ pairing, games }: ZooSpec, concurrency: number): Load {
  if (pairing !== 'minigo') return { slots: concurrency, lowWater: concurrency };
  const { maxJobs, maxTasks, lowWaterTasks } = minigo2019.limits;
  return {
    slots: Math.max(1, Math.min(concurrency, maxJobs, Math.floor(maxTasks / games))),
    lowWater: Math.floor(lowWaterTasks / games),
  };
}
