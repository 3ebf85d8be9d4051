import { handlerOf } from '../kinds/index.js';
import type { SweepRun } from '../kinds/sweep/plan-trial.js';
import { importanceOf } from '../kinds/sweep/summary.js';
import type { Table } from '../kinds/table.js';
import { Home } from '../store/home.js';
import { answer, say, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';
import { csvText } from './views/csv.js';
import { exportHistory } from './views/history.js';

export interface ExportOptions extends JsonOption {
  format: 'json' | 'csv';
  importance?: boolean;
  history?: boolean;
}

export async function exportRun(name: string, options: ExportOptions): Promise<void> {
  const run = findRun(new Home(), name);
  const json = options.json || options.format === 'json';
  if (options.history) return exportHistory(run, json);
  const table = options.importance ? importanceTable(run.as('sweep')) : await handlerOf(run).export(run);
  answer({ json }, table.data, () => csvText(table.rows, table.firstColumns));
}

function importanceTable(run: SweepRun): Table {
  const shares = importanceOf(run);
  if (shares.length === 0) say('The trials so far do not tell which parameters matter.');
  return { data: shares, rows: shares.map(Object.entries), firstColumns: ['name', 'share'] };
}
