import { keysOfEveryLaunch, launchesAlike } from '../../domain/jobs/launch-settings.js';
import { amends } from '../../domain/lifecycle.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { plannerOf } from '../../kinds/notices.js';
import type { AttemptFiles } from '../../store/attempt.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Terms } from './task.js';

/** As the attempt's script has them, whatever has been amended since it was written. */
export function termsOf(run: RunFolder, files: AttemptFiles): Terms {
  const { revision = 1, resources } = files.note('launch') ?? {};
  const settings = plannerOf(run).settingsOf(run.asOf(revision), files.key);
  return { revision, settings: { ...settings, resources: resources ?? settings.resources } };
}

/** Whether the job would be launched otherwise today than by that revision. Only then is its place in a queue given up. */
export function isOutdated(run: RunFolder, key: string, revision: number): boolean {
  if (revision >= run.revision) return false;
  const since = run.journal.amendments.filter((event) => event.revision > revision);
  const settingsOf = (one: RunFolder): JobSettings => plannerOf(run).settingsOf(one, key);
  return (
    since.some((event) => amends(event, ...keysOfEveryLaunch)) ||
    !launchesAlike(settingsOf(run.asOf(revision)), settingsOf(run))
  );
}
