import pMap from 'p-map';
import { scoreModel } from '../kinds/eval/score.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

export interface EvaluateActivities {
  scoreModels: Activity<{ keys: string[] }, void>;
}

export function evaluateActivities(runs: OpenRuns): EvaluateActivities {
  return {
    scoreModels: guard(async ({ run: name, keys }) => {
      const run = runs.get(name).run.as('eval');
      await pMap(keys, (key) => scoreModel(run, key), { concurrency: 16 });
    }),
  };
}
