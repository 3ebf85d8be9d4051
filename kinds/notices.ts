import { deservesAnotherAttempt, retryPolicy } from '../domain/jobs/policy.js';
import { hasEnded } from '../domain/lifecycle.js';
import { noticesOf, type Notice, type NoticeFacts } from '../domain/notices.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import type { JobSpec } from '../domain/spec/job.js';
import { perRun, RunFolder } from '../store/run-folder.js';
import { endingsOf, explainFailure, latestVerdict } from '../store/units.js';
import { handlerOf } from './index.js';
import { noSuchJob, planSingleJob, type JobPlan } from './job-plan.js';
import type { JobPlanner } from './kind.js';

/**
 * The folder of a run's `notify` jobs. To the job protocol it is a run of its own that is always running, since these
 * jobs must start just when the run's others may not: while it is paused, has a changed pin, or has ended.
 */
export class NoticeFolder extends RunFolder<JobSpec> {
  constructor(
    readonly owner: RunFolder,
    job: JobSettings,
  ) {
    super(
      owner.path('notices'),
      { ...owner.record, code: undefined },
      { kind: 'job', job, jobs: [job], rehash: false },
    );
  }

  /** Its owner's spec has been amended since. */
  get isOutdated(): boolean {
    return this.owner.journal.events().some((event) => event.type === 'amend' && event.revision > this.revision);
  }
}

export const noticeFolderOf = perRun((run: RunFolder) => run.spec.notify && new NoticeFolder(run, run.spec.notify));

export function readNotices(run: RunFolder): Notice[] {
  const all = [...(handlerOf(run).notices?.(run) ?? []), ...noticesOf(run.journal.events())];
  return all.filter(({ key }) => !run.record.untold?.includes(key));
}

/** The keys of the notices whose job has yet to have its last attempt. */
export function unsentNotices(run: RunFolder): string[] {
  const folder = noticeFolderOf(run);
  if (folder === undefined) return [];
  const isUnsent = (key: string): boolean => {
    const endings = endingsOf(folder, folder.attempts(key));
    return deservesAnotherAttempt(endings, retryPolicy(folder.spec.job));
  };
  return readNotices(run)
    .map(({ key }) => key)
    .filter(isUnsent);
}

/** A run that has ended may still owe a notice. */
export function needsWorkflow(run: RunFolder): boolean {
  return !hasEnded(run.journal.controls().phase) || unsentNotices(run).length > 0;
}

/** Why the latest notice was not delivered, if it was not. */
export function noticeFailure(run: RunFolder): string | undefined {
  const folder = noticeFolderOf(run);
  const key = folder && readNotices(run).at(-1)?.key;
  if (folder === undefined || key === undefined) return undefined;
  if ([undefined, 'succeeded'].includes(latestVerdict(folder, key)?.outcome)) return undefined;
  return `${explainFailure(folder, key)}; see ${folder.attempts(key).at(-1)?.log}`;
}

/** Plans a run's jobs, or the job of each notice in a notice folder. */
export function plannerOf(run: RunFolder): JobPlanner {
  if (!(run instanceof NoticeFolder)) return handlerOf(run);
  return {
    settingsOf: (_, key) => noticeOf(run, key) && run.spec.job,
    planJob: (_, key) => planNotice(run, noticeOf(run, key)),
  };
}

function noticeOf(folder: NoticeFolder, key: string): Notice {
  const notice = readNotices(folder.owner).find((notice) => notice.key === key);
  if (notice === undefined) throw noSuchJob(folder);
  return notice;
}

function planNotice(folder: NoticeFolder, { key, event, state, news, champion = '', reason = '' }: Notice): JobPlan {
  const { name, dir } = folder.owner;
  const facts: NoticeFacts = { event, name, state, message: `${name} ${news}`, champion, dir };
  // Some versions of mail run a line of their input that starts with a tilde.
  const told = Object.entries({ ...facts, reason: reason.replaceAll('\0', '').replace(/^~/gm, ' ~') });
  const variables = Object.fromEntries(told.map(([field, text]) => [`LONGHAUL_${field.toUpperCase()}`, text]));
  return { ...planSingleJob(folder, key, folder.spec.job, facts), variables };
}
