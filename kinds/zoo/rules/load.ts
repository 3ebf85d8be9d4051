import type { ZooSpec } from '../../../domain/spec/zoo.js';
import { loadLimits } from './pairing/rules.js';

/** In match jobs that have yet to end. */
export interface Load {
  /** The most at once. */
  slots: number;
  /** Refills wait until there are no more than this. */
  lowWater: number;
}

/** A rule's limits count tasks, and here a task is a game. */
export function loadOf({ pairing, games }: ZooSpec, concurrency: number): Load {
  const limits = loadLimits[pairing];
  if (limits === undefined) return { slots: concurrency, lowWater: concurrency };
  const { maxJobs, maxTasks, lowWaterTasks } = limits;
  return {
    slots: Math.max(1, Math.min(concurrency, maxJobs, Math.floor(maxTasks / games))),
    lowWater: Math.floor(lowWaterTasks / games),
  };
}
