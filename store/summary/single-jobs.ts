import type { Outcome } from '../../domain/jobs/policy.js';
import { distinctWarnings, lastValues } from '../../domain/metrics/stats.js';
import type { ProbeTrainSpec } from '../../domain/spec/probe-train.js';
import { deadlineOf, readSchedules, type ScheduleRecord } from '../budget.js';
import type { RunFolder } from '../run-folder.js';
import { latestVerdict } from '../units.js';

export interface JobRow {
  job: string;
  attempts: number;
  /** Absent until it has ended. */
  outcome?: Outcome;
  reason?: string;
  argv?: string[];
  metrics: Record<string, number>;
  out: string;
}

export interface JobSummary {
  kind: 'job';
  warnings: string[];
  steps: JobRow[];
}

export interface ProbeTrainSummary {
  kind: 'probe-train';
  warnings: string[];
  steps: JobRow[];
  budgetSeconds: number;
  /** Absent until the probe is launched. */
  deadline?: string;
  schedule?: ScheduleRecord;
}

export function jobRows(run: RunFolder): JobRow[] {
  return run.jobKeys().map((job) => {
    const [attempts, verdict] = [run.attempts(job), latestVerdict(run, job)];
    const { outcome, reason, metrics = {} } = verdict ?? {};
    return {
      job,
      attempts: attempts.length,
      outcome,
      reason,
      argv: attempts.at(-1)?.argv(),
      metrics: lastValues(metrics),
      out: run.jobPath(job, 'out'),
    };
  });
}

export function jobWarnings(run: RunFolder): string[] {
  return distinctWarnings(run.jobKeys().map((job) => latestVerdict(run, job)));
}

export function summarizeProbeTrain(run: RunFolder<ProbeTrainSpec>): ProbeTrainSummary {
  const deadline = deadlineOf(run);
  return {
    kind: 'probe-train',
    steps: jobRows(run),
    warnings: jobWarnings(run),
    budgetSeconds: run.spec.budget,
    deadline: deadline === undefined ? undefined : new Date(deadline).toISOString(),
    schedule: readSchedules(run).at(-1),
  };
}
