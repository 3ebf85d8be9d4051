import { guard, type Activity } from '../guard.js';
import type { OpenRuns } from '../runs/open-runs.js';
import { findModels, type Found } from './find.js';

/** For evals and zoos alike. */
export interface ModelActivities {
  findModels: Activity<object, Found>;
}

export function modelActivities(runs: OpenRuns): ModelActivities {
  return {
    findModels: guard(({ run: name }) => {
      const { run } = runs.get(name);
      return findModels(run.spec.kind === 'zoo' ? run.as('zoo') : run.as('eval'));
    }),
  };
}
