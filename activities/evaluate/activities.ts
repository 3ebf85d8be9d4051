import pMap from 'p-map';
import type { ModelRun } from '../../store/models/roster.js';
import { guard, type Activity } from '../guard.js';
import { findModels, type Found } from '../models/find.js';
import type { OpenRuns } from '../runs/open-runs.js';
import { scoreModel } from './score.js';

export interface EvaluateActivities {
  /** A zoo uses it too. */
  findModels: Activity<object, Found>;
  scoreModels: Activity<{ keys: string[] }, void>;
}

export function evaluateActivities(runs: OpenRuns): EvaluateActivities {
  const withModels = (name: string): ModelRun => {
    const { run } = runs.get(name);
    return run.spec.kind === 'zoo' ? run.as('zoo') : run.as('eval');
  };
  return {
    findModels: guard(({ run }) => findModels(withModels(run))),
    scoreModels: guard(async ({ run: name, keys }) => {
      const run = runs.get(name).run.as('eval');
      await pMap(keys, (key) => scoreModel(run, key), { concurrency: 16 });
    }),
  };
}
