import { ApplicationFailure } from '@temporalio/activity';
import type { AttemptRef } from '../../domain/jobs/keys.js';
import type { Home } from '../../store/home.js';
import { executionId, guard, type Activity } from '../guard.js';
import type { OpenRuns } from '../runs/open-runs.js';
import { launch, type Launched } from './launch.js';
import type { News } from './watcher.js';

export interface JobActivities {
  launchJobs: Activity<{ attempts: AttemptRef[] }, Launched>;
  /** Being cancelled kills no job, since terminate, reset and continue-as-new all look the same from here. */
  watchJobs: Activity<{ seen: string[]; revision: number; openedBy?: string }, News>;
}

export function jobActivities(home: Home, runs: OpenRuns): JobActivities {
  return {
    launchJobs: guard(({ run: name, attempts }) => {
      const { run, watcher, launches } = runs.get(name);
      return launches(() => launch(home, run, watcher, attempts));
    }),
    watchJobs: guard(({ run, seen, revision, openedBy }, cancelled) => {
      // A reset forgets endings that will not be told again. This has the workflow continue as new, from the folder.
      if (openedBy !== undefined && openedBy !== executionId())
        throw ApplicationFailure.nonRetryable('The workflow has been reset.', 'Reset');
      return runs.wait(run, cancelled, (signal) => runs.get(run).watcher.nextNews(seen, revision, signal));
    }),
  };
}
