import { ApplicationFailure } from '@temporalio/activity';
import type { AttemptRef } from '../../domain/jobs/keys.js';
import type { Home } from '../../store/home.js';
import { endingsTold, noteEndingsTold } from '../../store/told.js';
import { guard, type Activity } from '../guard.js';
import type { OpenRuns } from '../runs/open-runs.js';
import { launch, type Launched } from './launch.js';
import type { News } from './watcher.js';

export interface JobActivities {
  launchJobs: Activity<{ attempts: AttemptRef[] }, Launched>;
  /** Being cancelled kills no job, since terminate, reset and continue-as-new all look the same from here. */
  watchJobs: Activity<{ seen: string[]; revision: number; heard?: number }, News>;
}

export function jobActivities(home: Home, runs: OpenRuns): JobActivities {
  return {
    launchJobs: guard(({ run: name, attempts }) => {
      const { run, watcher, launches } = runs.get(name);
      return launches(() => launch(home, run, watcher, attempts));
    }),
    watchJobs: guard(async ({ run: name, seen, revision, heard }, cancelled) => {
      const { run, watcher } = runs.get(name);
      // After a reset or a power cut it may await endings that will not be told again. This has it continue as new.
      if (heard !== undefined && heard < endingsTold(run))
        throw ApplicationFailure.nonRetryable('The workflow is behind its folder.', 'Behind');
      const news = await runs.wait(name, cancelled, (signal) => watcher.nextNews(seen, revision, signal));
      if (heard !== undefined && news.endings.length > 0) noteEndingsTold(run, heard + news.endings.length);
      return news;
    }),
  };
}
