import { findModels, type Found } from '../kinds/models/find.js';
import { asModelRun } from '../kinds/models/roster.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

/** For evals and zoos alike. */
export interface ModelActivities {
  findModels: Activity<object, Found>;
}

export function modelActivities(runs: OpenRuns): ModelActivities {
  return {
    findModels: guard(({ run }) => findModels(asModelRun(runs.get(run).run))),
  };
}
