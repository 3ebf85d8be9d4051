import { findModels, type Found } from '../kinds/models/find.js';
import { expectsModels } from '../kinds/models/follow.js';
import { asModelRun, readRoster } from '../kinds/models/roster.js';
import { watchModels } from '../kinds/models/watch.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

/** For evals and zoos alike. */
export interface ModelActivities {
  findModels: Activity<object, Found>;
  /** For a run that follows another: waits until it knows more models than `seen`, or all that there will be. */
  awaitModels: Activity<{ seen: number }, { count: number; expectsMore: boolean }>;
}

export function modelActivities(runs: OpenRuns): ModelActivities {
  return {
    findModels: guard(({ run }) => findModels(asModelRun(runs.get(run).run))),
    awaitModels: guard(({ run: name, seen }, cancelled) =>
      runs.wait(name, cancelled, async (signal) => {
        const run = asModelRun(runs.get(name).run);
        const count = (): number => readRoster(run).models.length;
        await watchModels(run, () => count() > seen || !expectsModels(run), signal);
        return { expectsMore: expectsModels(run), count: count() };
      }),
    ),
  };
}
