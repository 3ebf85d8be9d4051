import { flatten } from '../../domain/values.js';
import { liveJobs } from '../../store/live-jobs.js';
import { columnsOf, type Cells, type Table } from '../table.js';
import type { SweepRun } from './plan-trial.js';
import { rankingOf, rankPoints, type Ranking } from './rules/ranking.js';
import { measureCells, trialRows, type TrialRow } from './rows.js';
import { TrialMetrics } from './trial-metrics.js';
import { readTrials } from './trials.js';

/** `front` says whether its point is on the Pareto front, in a sweep with `metrics`. */
export type ExportRow = TrialRow & { front?: boolean; commit?: string | null };

export async function trialTable(run: SweepRun, only?: string): Promise<Table> {
  const rows: ExportRow[] = trialRows(run, liveJobs(run)).filter(({ trial }) => (only ?? trial) === trial);
  for (const row of rows) await completeFromLogs(run, Object.assign(row, { commit: commitOf(run, row.trial) }));
  const { metrics, constraints } = run.spec;
  if (metrics) markFront(run, rows);
  const judged = [...(metrics ? ['front'] : []), ...(constraints ? ['feasible'] : [])];
  const own = [
    'trial',
    'state',
    'value',
    'reason',
    'seed',
    'step',
    'diverged',
    'dir',
    'seconds',
    'gpuHours',
    'commit',
    'confirms',
    ...judged,
  ];
  const given = rows.flatMap(({ params }) => flatten(params));
  const taken = [...new Set([...own, ...given.map(([name]) => name)])];
  const cellsOf = ({
    trial,
    state,
    value,
    reason,
    seed,
    confirms,
    front,
    feasible,
    params,
    ...row
  }: ExportRow): Cells => [
    ...Object.entries({ trial, state, value, reason, seed, confirms, front, feasible }).filter(
      ([, cell]) => cell !== null && cell !== undefined,
    ),
    ...columnsOf('params', flatten(params), own),
    // A sweep with no metric has no scoring step, and its last values are its results.
    ...columnsOf('metrics', Object.entries(run.spec.metric ? { ...row.atBest, ...row.values } : row.metrics), taken),
    ...Object.entries({
      step: row.step ?? undefined,
      diverged: row.diverged,
      dir: row.dir,
      seconds: row.seconds,
      gpuHours: row.gpuHours,
      commit: row.commit ?? undefined,
    }),
    ...Object.entries(row.metrics).map(([name, last]): Cells[number] => [`last.${name}`, last]),
  ];
  const paramColumns = columnsOf('params', given, own).map(([column]) => column);
  return { data: rows, rows: rows.map(cellsOf), firstColumns: ['trial', 'state', 'value', ...paramColumns, 'reason'] };
}

/** Of the code that its last job ran, in a git checkout. */
function commitOf(run: SweepRun, trial: string): string | null {
  const job = run.jobKeys(trial).at(-1);
  return (job && run.attempts(job).at(-1)?.note('code')?.commit) ?? null;
}

function markFront(run: SweepRun, rows: ExportRow[]): void {
  const best = rankPoints(readTrials(run), rankingOf(run.spec) as Ranking).filter(({ isBest }) => isBest);
  const keys = new Set(best.flatMap(({ trials }) => trials.map(({ key }) => key)));
  for (const row of rows) row.front = keys.has(row.trial);
}

/** A running trial has no result yet, and a result in the run folder's first format does not say what held at its step. */
async function completeFromLogs(run: SweepRun, row: TrialRow): Promise<void> {
  if (row.state !== 'running' && (row.atBest !== undefined || row.value === null)) return;
  const read = measureCells(await new TrialMetrics(run, row.trial).measures(row.params));
  if (row.state === 'running') Object.assign(row, read, { values: read.values ?? row.values });
  else if (read.value === row.value) Object.assign(row, { step: read.step, atBest: read.atBest });
}
