import { formatMetrics } from '../../domain/format.js';
import type { Outcome } from '../../domain/jobs/policy.js';
import { distinctWarnings, lastValues } from '../../domain/metrics/stats.js';
import { usageCells, type UsageCells } from '../../domain/usage.js';
import type { RunFolder } from '../../store/run-folder.js';
import { latestVerdict } from '../../store/units.js';
import { usageByUnit } from '../../store/usage.js';
import type { CommonSummary, Description } from '../kind.js';
import { columnsOf, type Cells, type Table } from '../table.js';

export interface JobRow extends UsageCells {
  job: string;
  attempts: number;
  /** Absent until it has ended. */
  outcome?: Outcome;
  reason?: string;
  argv?: string[];
  metrics: Record<string, number>;
  out: string;
}

/** Of a run whose few jobs are each worth a line. */
export interface JobsSummary {
  steps: JobRow[];
  warnings: string[];
}

function jobRows(run: RunFolder): JobRow[] {
  const usage = usageByUnit(run);
  return run.jobKeys().map((job) => {
    const [attempts, verdict] = [run.attempts(job), latestVerdict(run, job)];
    const { outcome, reason, metrics = {} } = verdict ?? {};
    return {
      job,
      attempts: attempts.length,
      outcome,
      reason,
      argv: attempts.at(-1)?.note('argv'),
      metrics: lastValues(metrics),
      out: run.jobPath(job, 'out'),
      ...usageCells(usage.get(job)),
    };
  });
}

export function summarizeJobs(run: RunFolder): JobsSummary {
  return { steps: jobRows(run), warnings: distinctWarnings(run.jobKeys().map((job) => latestVerdict(run, job))) };
}

export function describeJobs({ jobs, steps }: CommonSummary & JobsSummary): Description {
  const describe = ({ job, outcome, attempts }: JobRow): string =>
    `${job} ${outcome ?? jobs.find((live) => live.job === job)?.state ?? 'waiting'}${attempts > 1 ? ` (attempt ${attempts})` : ''}`;
  const reporting = steps.filter(({ metrics }) => Object.keys(metrics).length > 0);
  return {
    progress: steps.map(describe).join(', ') || 'nothing launched',
    details: reporting.map(({ job, metrics }) => [job, formatMetrics(metrics)]),
  };
}

export function jobTable(run: RunFolder): Table {
  const rows = jobRows(run);
  const own = ['job', 'outcome', 'attempts', 'reason', 'seconds', 'gpuHours'];
  const cells = rows.map(({ job, outcome, attempts, reason, metrics, seconds, gpuHours }): Cells => [
    ...columnsOf('metrics', Object.entries(metrics), own),
    ...Object.entries({ job, outcome, attempts, reason, seconds, gpuHours }),
  ]);
  return { data: rows, rows: cells, firstColumns: own.slice(0, 4) };
}
