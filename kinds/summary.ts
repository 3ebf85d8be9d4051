import { hasEnded, publicState } from '../domain/lifecycle.js';
import type { Difference } from '../domain/spec/overrides.js';
import { frozenFolders } from '../store/code/frozen.js';
import { summarizeCode } from '../store/code/versions.js';
import { liveJobs } from '../store/live-jobs.js';
import { logTail } from '../store/log-files.js';
import { isPresent, readPresence } from '../store/presence.js';
import type { RunFolder } from '../store/run-folder.js';
import { readTimetable } from '../store/timetable.js';
import { usageOfRun } from '../store/usage.js';
import { summarizeBudget } from './budget.js';
import { handlerOf, type KindSummary } from './index.js';
import type { CommonSummary, Glance } from './kind.js';
import { noticeFailure } from './notices.js';

export type RunSummary = CommonSummary & KindSummary;

/** How a run stands, from its folder alone. */
export function summarize(run: RunFolder): RunSummary {
  const { phase, reason } = run.journal.controls();
  const end = hasEnded(phase) ? run.journal.events().findLast((event) => event.type === 'end') : undefined;
  const presence = readPresence(run);
  const hasController = !end && presence !== undefined && isPresent(presence);
  const jobs = liveJobs(run, presence);
  const own = handlerOf(run).summarize(run, jobs, glance) as KindSummary &
    Partial<Pick<CommonSummary, 'warnings' | 'notes' | 'usage'>>;
  const { code, warnings } = summarizeCode(run);
  const lostEvents = run.journal
    .events()
    .flatMap((event) => (event.type === 'lost' ? `${event.reason}, so a request or an end is forgotten.` : []));
  const folders = frozenFolders(run);
  return {
    name: run.name,
    dir: run.dir,
    state: publicState(phase),
    phase,
    reason,
    failedJob: end?.job === undefined ? undefined : { job: end.job, logTail: logTail(run, end.job) },
    createdAt: run.record.createdAt,
    endedAt: end?.at,
    lastSeen: end?.at ?? (presence && new Date(presence.seenAt).toISOString()),
    controller: hasController ? 'present' : 'absent',
    trouble: hasController ? presence.trouble : undefined,
    scheduled: readTimetable(run),
    notifyFailure: noticeFailure(run),
    ...own,
    warnings: [...lostEvents, ...(own.warnings ?? []), ...warnings],
    notes: [...(own.notes ?? []), ...folders.map(whereFilesLand)],
    code,
    workDir: folders[0],
    usage: own.usage ?? usageOfRun(run, jobs),
    budget: summarizeBudget(run, jobs, end && Date.parse(end.at ?? '')),
    revision: run.revision,
    amendments: run.journal.amendments.map(({ revision, at }) => ({
      revision,
      at,
      changes: (run.asOf(revision).record.changes ?? []).map(withoutSecrets),
    })),
    jobs,
  };
}

const glance: Glance = (run) => {
  const summary = summarize(run);
  return { ...summary, best: undefined, ...handlerOf(run).describe(summary) };
};

function whereFilesLand(workDir: string): string {
  return `The code is frozen. New files that jobs write by a relative path are in ${workDir}`;
}

/** A summary goes into reports that are passed around. */
function withoutSecrets(change: Difference): Difference {
  if (!/(^|\.)(env|setup|notify)(\.|$)/.test(change.key)) return change;
  return { key: change.key, before: change.before && '...', after: change.after && '...' };
}
