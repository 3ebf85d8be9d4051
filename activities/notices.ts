import { hasEnded } from '../domain/lifecycle.js';
import { NoticeFolder, unsentNotices } from '../kinds/notices.js';
import { makeFolder } from '../store/files.js';
import { guard, type Activity } from './guard.js';
import type { OpenRuns } from './runs/open-runs.js';

/** These take the name of a run's notice folder, as the activities that launch and watch its notices do. */
export interface NoticeActivities {
  listNotices: Activity<object, string[]>;
  clearNotices: Activity<object, void>;
}

export function noticeActivities(runs: OpenRuns): NoticeActivities {
  return {
    listNotices: guard(async ({ run: name }) => {
      const folder = runs.get(name).run;
      if (!(folder instanceof NoticeFolder)) return [];
      await makeFolder(folder.dir);
      return unsentNotices(folder.owner);
    }),
    clearNotices: guard(async ({ run: name }, signal) => {
      const { run, watcher } = runs.get(name);
      if (!(run instanceof NoticeFolder)) return;
      runs.endWaits(name);
      await watcher.drain(Infinity, signal);
      if (hasEnded(run.owner.journal.controls().phase) && unsentNotices(run.owner).length === 0) runs.forget(name);
    }),
  };
}
