import { formatMetrics, formatSeconds, labelled } from '../../domain/format.js';
import { scheduleMacros } from '../../domain/spec/probe-train.js';
import { describeJobs, summarizeJobs, type JobsSummary } from '../job/summary.js';
import type { CommonSummary, Description } from '../kind.js';
import { deadlineOf, readSchedules, type ProbeTrainRun, type ScheduleRecord } from './budget.js';

export interface ProbeTrainSummary extends JobsSummary {
  kind: 'probe-train';
  budgetSeconds: number;
  /** Absent until the probe is launched. */
  deadline?: string;
  schedule?: ScheduleRecord;
  notes: string[];
}

export function summarizeProbeTrain(run: ProbeTrainRun): ProbeTrainSummary {
  const [deadline, isPaused] = [deadlineOf(run), run.journal.controls().phase === 'paused'];
  return {
    kind: 'probe-train',
    ...summarizeJobs(run),
    budgetSeconds: run.spec.budget,
    deadline: deadline === undefined ? undefined : new Date(deadline).toISOString(),
    schedule: readSchedules(run).at(-1),
    notes:
      isPaused && deadline !== undefined ? ["The budget's clock runs during a pause, and the deadline stays."] : [],
  };
}

/** The clock stops only for a run that has completed. Any other may be retried, against the same deadline. */
export function secondsInBudget({
  budgetSeconds,
  deadline,
  state,
  endedAt,
}: CommonSummary & ProbeTrainSummary): number {
  if (deadline === undefined) return budgetSeconds;
  const now = state === 'completed' && endedAt ? Date.parse(endedAt) : Date.now();
  return Math.min(budgetSeconds, Math.max(0, (Date.parse(deadline) - now) / 1000));
}

export function describeProbeTrain(summary: CommonSummary & ProbeTrainSummary): Description {
  const { budgetSeconds, schedule, endedAt } = summary;
  const left = secondsInBudget(summary);
  const { progress, details } = describeJobs(summary);
  const chosen = schedule && Object.fromEntries(scheduleMacros.map((name) => [name, schedule[name]]));
  return {
    share: 1 - left / budgetSeconds,
    progress,
    secondsLeft: endedAt ? undefined : left,
    details: [
      ['budget', `${formatSeconds(left)} left of ${formatSeconds(budgetSeconds)}`],
      ...details,
      ...labelled('schedule', chosen && [formatMetrics(chosen)]),
    ],
  };
}
