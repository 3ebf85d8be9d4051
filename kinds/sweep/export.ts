import { flatten } from '../../domain/values.js';
import { liveJobs } from '../../store/live-jobs.js';
import { columnsOf, type Cells, type Table } from '../table.js';
import type { SweepRun } from './plan-trial.js';
import { measureCells, trialRows, type TrialRow } from './summary.js';
import { TrialMetrics } from './trial-metrics.js';

export async function trialTable(run: SweepRun): Promise<Table> {
  const rows = trialRows(run, liveJobs(run));
  for (const row of rows) await completeFromLogs(run, row);
  const own = ['trial', 'state', 'value', 'reason', 'seed', 'step', 'diverged', 'dir'];
  const given = rows.flatMap(({ params }) => flatten(params));
  const taken = [...new Set([...own, ...given.map(([name]) => name)])];
  const cellsOf = ({ trial, state, value, reason, seed, params, ...row }: TrialRow): Cells => [
    ...Object.entries({ trial, state, value, reason, seed }).filter(([, cell]) => cell !== null && cell !== undefined),
    ...columnsOf('params', flatten(params), own),
    // A sweep with no metric has no scoring step, and its last values are its results.
    ...columnsOf('metrics', Object.entries(run.spec.metric ? (row.atBest ?? {}) : row.metrics), taken),
    ...Object.entries({ step: row.step ?? undefined, diverged: row.diverged, dir: row.dir }),
    ...Object.entries(row.metrics).map(([name, last]): Cells[number] => [`last.${name}`, last]),
  ];
  const paramColumns = columnsOf('params', given, own).map(([column]) => column);
  return { data: rows, rows: rows.map(cellsOf), firstColumns: ['trial', 'state', 'value', ...paramColumns, 'reason'] };
}

/** A running trial has no result yet, and a result in the run folder's first format does not say what held at its step. */
async function completeFromLogs(run: SweepRun, row: TrialRow): Promise<void> {
  if (row.state !== 'running' && (row.atBest !== undefined || row.value === null)) return;
  const read = measureCells(await new TrialMetrics(run, row.trial).measures());
  if (row.state === 'running') Object.assign(row, read);
  else if (read.value === row.value) Object.assign(row, { step: read.step, atBest: read.atBest });
}
