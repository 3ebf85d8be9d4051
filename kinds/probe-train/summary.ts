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
}

export function summarizeProbeTrain(run: ProbeTrainRun): ProbeTrainSummary {
  const deadline = deadlineOf(run);
  return {
    kind: 'probe-train',
    ...summarizeJobs(run),
    budgetSeconds: run.spec.budget,
    deadline: deadline === undefined ? undefined : new Date(deadline).toISOString(),
    schedule: readSchedules(run).at(-1),
  };
}

export function describeProbeTrain(summary: CommonSummary & ProbeTrainSummary): Description {
  const { budgetSeconds, deadline, schedule, endedAt } = summary;
  const now = endedAt ? Date.parse(endedAt) : Date.now();
  const left = deadline === undefined ? budgetSeconds : Math.max(0, (Date.parse(deadline) - now) / 1000);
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
