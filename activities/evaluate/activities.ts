import pMap from 'p-map';
import { guard, type Activity } from '../guard.js';
import { modelActivities, type ModelActivities } from '../models/activities.js';
import type { OpenRuns } from '../runs/open-runs.js';
import { scoreModel } from './score.js';

export interface EvaluateActivities extends ModelActivities {
  scoreModels: Activity<{ keys: string[] }, void>;
}

export function evaluateActivities(runs: OpenRuns): EvaluateActivities {
  return {
    ...modelActivities(runs),
    scoreModels: guard(async ({ run: name, keys }) => {
      const run = runs.get(name).run.as('eval');
      await pMap(keys, (key) => scoreModel(run, key), { concurrency: 16 });
    }),
  };
}
