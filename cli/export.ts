import { TrialMetrics } from '../activities/sweep/trial-metrics.js';
import type { EvalSpec } from '../domain/spec/eval.js';
import type { SweepSpec } from '../domain/spec/sweep.js';
import { flatten } from '../domain/values.js';
import { Home } from '../store/home.js';
import { readPresence } from '../store/presence.js';
import type { RunFolder } from '../store/run-folder.js';
import { evaluationRows } from '../store/summary/eval.js';
import { liveJobs } from '../store/summary/live-jobs.js';
import { jobRows } from '../store/summary/single-jobs.js';
import { importanceOf, measureCells, trialRows, type TrialRow } from '../store/summary/sweep.js';
import type { ZooRun } from '../store/zoo/league.js';
import { currentRatings } from '../store/zoo/ratings.js';
import { exportHistory } from './exports/history.js';
import { findRun } from './running/find-run.js';
import { answer, say, type JsonOption } from './output.js';
import { csvText, type Cells } from './views/csv.js';

export interface ExportOptions extends JsonOption {
  format: 'json' | 'csv';
  importance?: boolean;
  history?: boolean;
}

interface Table {
  data: unknown;
  csv: () => string;
}

export async function exportRun(name: string, options: ExportOptions): Promise<void> {
  const run = findRun(new Home(), name);
  const json = options.json || options.format === 'json';
  if (options.history) return exportHistory(run, json);
  const { data, csv } = options.importance ? importanceTable(run.as('sweep')) : await tableOf(run);
  answer({ json }, data, csv);
}

function tableOf(run: RunFolder): Table | Promise<Table> {
  switch (run.spec.kind) {
    case 'sweep':
      return trialTable(run.as('sweep'));
    case 'job':
    case 'probe-train':
      return jobTable(run);
    case 'zoo':
      return leagueTable(run.as('zoo'));
    case 'eval':
      return evaluationTable(run.as('eval'));
  }
}

async function trialTable(run: RunFolder<SweepSpec>): Promise<Table> {
  const rows = trialRows(run, liveJobs(run, readPresence(run)));
  for (const row of rows) await completeFromLogs(run, row);
  const own = ['trial', 'state', 'value', 'reason', 'seed', 'step', 'diverged', 'dir'];
  const paramNames = [...new Set(rows.flatMap(({ params }) => flatten(params).map(([name]) => name)))];
  const taken = [...own, ...paramNames];
  const cellsOf = ({ trial, state, value, reason, seed, params, ...row }: TrialRow): Cells => [
    ...Object.entries({ trial, state, value, reason, seed }).filter(([, cell]) => cell !== null && cell !== undefined),
    ...columnsOf('params', flatten(params), own),
    // A sweep with no metric has no scoring step, and its last values are its results.
    ...columnsOf('metrics', Object.entries(run.spec.metric ? (row.atBest ?? {}) : row.metrics), taken),
    ...Object.entries({ step: row.step ?? undefined, diverged: row.diverged, dir: row.dir }),
    ...Object.entries(row.metrics).map(([name, last]): Cells[number] => [`last.${name}`, last]),
  ];
  const paramColumns = paramNames.map((name) => columnName('params', name, own));
  const first = ['trial', 'state', 'value', ...paramColumns, 'reason'];
  return { data: rows, csv: () => csvText(rows.map(cellsOf), first) };
}

/** Columns have the bare names that users know, unless that is taken. */
function columnName(group: string, name: string, taken: readonly string[]): string {
  return taken.includes(name) ? `${group}.${name}` : name;
}

function columnsOf(group: string, cells: Cells, taken: readonly string[]): Cells {
  return cells.map(([name, cell]) => [columnName(group, name, taken), cell]);
}

/** A running trial has no result yet, and a result in the run folder's first format does not say what held at its step. */
async function completeFromLogs(run: RunFolder<SweepSpec>, row: TrialRow): Promise<void> {
  if (row.state !== 'running' && (row.atBest !== undefined || row.value === null)) return;
  const read = measureCells(await new TrialMetrics(run, row.trial).measures());
  if (row.state === 'running') Object.assign(row, read);
  else if (read.value === row.value) Object.assign(row, { step: read.step, atBest: read.atBest });
}

function importanceTable(run: RunFolder<SweepSpec>): Table {
  const shares = importanceOf(run);
  if (shares.length === 0) say('The trials so far do not tell which parameters matter.');
  const cells = shares.map((share): Cells => Object.entries(share));
  return { data: shares, csv: () => csvText(cells, ['name', 'share']) };
}

function jobTable(run: RunFolder): Table {
  const rows = jobRows(run);
  const own = ['job', 'outcome', 'attempts', 'reason'];
  const cells = rows.map(({ job, outcome, attempts, reason, metrics }): Cells => [
    ...columnsOf('metrics', Object.entries(metrics), own),
    ...Object.entries({ job, outcome, attempts, reason }),
  ]);
  return { data: rows, csv: () => csvText(cells, own) };
}

function leagueTable(run: ZooRun): Table {
  const table = currentRatings(run);
  const cells = table.players.map((player): Cells => Object.entries(player));
  return { data: table, csv: () => csvText(cells, ['name', 'elo', 'se', 'games']) };
}

function evaluationTable(run: RunFolder<EvalSpec>): Table {
  const rows = evaluationRows(run, liveJobs(run, readPresence(run)));
  const own = ['model', 'state', 'reason', 'digest'];
  const cells = rows.map(({ model, state, reason, digest, metrics }): Cells => [
    ...columnsOf('metrics', Object.entries(metrics), own),
    ...Object.entries({ model, state, reason: reason ?? undefined, digest }),
  ]);
  return { data: rows, csv: () => csvText(cells, ['model', 'state']) };
}
