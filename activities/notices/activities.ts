import { hasEnded } from '../../domain/lifecycle.js';
import { makeFolder } from '../../store/files.js';
import { NoticeAnnex, unsentNotices } from '../../store/notices.js';
import { guard, type Activity } from '../guard.js';
import type { OpenRuns } from '../runs/open-runs.js';

/** These take the name of a run's annex, as the activities that launch and watch its notices do. */
export interface NoticeActivities {
  listNotices: Activity<object, string[]>;
  clearNotices: Activity<object, void>;
}

export function noticeActivities(runs: OpenRuns): NoticeActivities {
  return {
    listNotices: guard(async ({ run: name }) => {
      const annex = runs.get(name).run;
      if (!(annex instanceof NoticeAnnex)) return [];
      await makeFolder(annex.dir);
      return unsentNotices(annex.owner);
    }),
    clearNotices: guard(async ({ run: name }, signal) => {
      const { run, watcher } = runs.get(name);
      if (!(run instanceof NoticeAnnex)) return;
      await watcher.drain(Infinity, signal);
      if (hasEnded(run.owner.journal.controls().phase) && unsentNotices(run.owner).length === 0) runs.forget(name);
    }),
  };
}
