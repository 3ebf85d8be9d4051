import { deservesAnotherAttempt, retryPolicy } from '../domain/jobs/policy.js';
import { hasEnded } from '../domain/lifecycle.js';
import { noticesOf, type Notice } from '../domain/notices.js';
import type { JobSettings } from '../domain/spec/job-settings.js';
import type { JobSpec } from '../domain/spec/job.js';
import { perRun, RunFolder } from './run-folder.js';
import { endingsOf, explainFailure, latestVerdict } from './units.js';
import { readLeague } from './zoo/league.js';

/**
 * The folder of a run's `notify` jobs. To the job protocol it is a run of its own that is always running, since these
 * jobs must start just when the run's others may not: while it is paused, has a changed pin, or has ended.
 */
export class NoticeAnnex extends RunFolder<JobSpec> {
  constructor(
    readonly owner: RunFolder,
    job: JobSettings,
  ) {
    super(owner.path('notices'), owner.record, { kind: 'job', job, jobs: [job], rehash: false });
  }
}

export const annexOf = perRun((run: RunFolder) => run.spec.notify && new NoticeAnnex(run, run.spec.notify));

export function readNotices(run: RunFolder): Notice[] {
  const rulings = run.spec.kind === 'zoo' ? readLeague(run.as('zoo')).rulings : [];
  const champions = rulings.flatMap(({ model, crowned }) => (crowned ? [model] : []));
  return noticesOf(run.journal.events(), champions);
}

/** The keys of the notices whose job has yet to have its last attempt. */
export function unsentNotices(run: RunFolder): string[] {
  const annex = annexOf(run);
  if (annex === undefined) return [];
  const isUnsent = (key: string): boolean => {
    const endings = endingsOf(annex, annex.attempts(key));
    return deservesAnotherAttempt(endings, retryPolicy(annex.spec.job));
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
  const annex = annexOf(run);
  const key = annex && readNotices(run).at(-1)?.key;
  if (annex === undefined || key === undefined) return undefined;
  if ([undefined, 'succeeded'].includes(latestVerdict(annex, key)?.outcome)) return undefined;
  return `${explainFailure(annex, key)}; see ${annex.attempts(key).at(-1)?.log}`;
}
