import { hasEnded, publicState, type Phase, type RunState } from '../../domain/lifecycle.js';
import { logTail } from '../log-files.js';
import { noticeFailure } from '../notices.js';
import { isPresent, readPresence } from '../presence.js';
import type { RunFolder } from '../run-folder.js';
import { readTimetable, type Timetable } from '../timetable.js';
import { summarizeEval, type EvalSummary } from './eval.js';
import { liveJobs, type LiveJob } from './live-jobs.js';
import { jobRows, jobWarnings, summarizeProbeTrain, type JobSummary, type ProbeTrainSummary } from './single-jobs.js';
import { summarizeSweep, type SweepSummary } from './sweep.js';
import { summarizeZoo, type ZooSummary } from './zoo.js';

interface CommonSummary {
  name: string;
  dir: string;
  state: RunState;
  /** Tells a run that is winding down from one that is in full swing. */
  phase: Phase;
  reason?: string;
  /** The job that failed the run, and the end of its log. */
  failedJob?: { job: string; logTail: string };
  createdAt: string;
  endedAt?: string;
  /** When the run's controller last gave a sign of life. */
  lastSeen?: string;
  controller: 'present' | 'absent';
  trouble?: string;
  /** Present if a Temporal Schedule starts the run. */
  scheduled?: Timetable;
  /** Why the `notify` command failed, if it did the last time. */
  notifyFailure?: string;
  /** How the jobs' reports were read, where the user might think otherwise. */
  warnings: string[];
  jobs: LiveJob[];
}

export type KindSummary = SweepSummary | JobSummary | ProbeTrainSummary | ZooSummary | EvalSummary;
export type RunSummary = CommonSummary & KindSummary;

/** How a run stands, from its folder alone. */
export function summarize(run: RunFolder): RunSummary {
  const { phase, reason } = run.journal.controls();
  const end = hasEnded(phase) ? run.journal.events().findLast((event) => event.type === 'end') : undefined;
  const presence = readPresence(run);
  const isAttended = !end && presence !== undefined && isPresent(presence);
  const jobs = liveJobs(run, presence);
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
    controller: isAttended ? 'present' : 'absent',
    trouble: isAttended ? presence.trouble : undefined,
    scheduled: readTimetable(run),
    notifyFailure: noticeFailure(run),
    warnings: [],
    ...summarizeKind(run, jobs),
    jobs,
  };
}

function summarizeKind(run: RunFolder, jobs: readonly LiveJob[]): KindSummary {
  switch (run.spec.kind) {
    case 'sweep':
      return summarizeSweep(run.as('sweep'), jobs);
    case 'job':
      return { kind: 'job', steps: jobRows(run), warnings: jobWarnings(run) };
    case 'probe-train':
      return summarizeProbeTrain(run.as('probe-train'));
    case 'zoo':
      return summarizeZoo(run.as('zoo'));
    case 'eval':
      return summarizeEval(run.as('eval'), jobs);
  }
}
