import { UserError } from '../domain/errors.js';
import { handlerOf } from '../kinds/index.js';
import { pointTable } from '../kinds/sweep/by-point.js';
import type { SweepRun } from '../kinds/sweep/plan-trial.js';
import { importanceOf } from '../kinds/sweep/summary.js';
import type { Table } from '../kinds/table.js';
import { Home } from '../store/home.js';
import { answer, say, type JsonOption } from './output.js';
import { findRun } from './running/find-run.js';
import { csvText } from './views/csv.js';
import { exportHistory } from './views/history.js';
import { latexText, markdownText } from './views/typeset.js';

const formats = {
  csv: ({ rows, firstColumns }: Table) => csvText(rows, firstColumns),
  markdown: markdownText,
  latex: latexText,
};

export interface ExportOptions extends JsonOption {
  format: 'json' | keyof typeof formats;
  byPoint?: boolean;
  importance?: boolean;
  history?: boolean;
}

export async function exportRun(name: string, options: ExportOptions): Promise<void> {
  const run = findRun(new Home(), name);
  const { format, history, importance, byPoint } = options;
  const json = options.json || format === 'json';
  if (history && !json && format !== 'csv')
    throw new UserError('--history is too long for a table. Use --format csv or json.');
  if (history) return exportHistory(run, json);
  const table = await (importance
    ? importanceTable(run.as('sweep'))
    : byPoint
      ? pointTable(run.as('sweep'))
      : handlerOf(run).export(run));
  answer({ json }, table.data, () => formats[format as keyof typeof formats](table));
}

function importanceTable(run: SweepRun): Table {
  const shares = importanceOf(run);
  if (shares.length === 0) say('The trials so far do not tell which parameters matter.');
  return { data: shares, rows: shares.map(Object.entries), firstColumns: ['name', 'share'] };
}
