import { stringify } from 'csv-stringify/sync';
import { pythonStr } from '../../domain/python.js';
import type { Value } from '../../domain/values.js';
import type { Cells } from '../../kinds/table.js';

/** A table with every column that any row has. Numbers stay numbers, and no text can become a formula. */
export function csvText(rows: readonly Cells[], firstColumns: readonly string[] = []): string {
  const header = [...new Set([...firstColumns, ...rows.flatMap((cells) => cells.map(([column]) => column))])];
  const records = rows.map((cells) => new Map(cells)).map((cells) => header.map((column) => cells.get(column)));
  return [header, ...records].map(csvLine).join('').replace(/\n$/, '');
}

export function csvLine(values: readonly (Value | undefined)[]): string {
  return stringify([values.map(cellOf)]);
}

function cellOf(value: Value | undefined): string {
  if (value === undefined) return '';
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  const text = pythonStr(value);
  return /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
}
