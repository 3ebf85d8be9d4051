import type Papa from 'papaparse';
import { lazy } from '../lazy.js';
import type { GameRecord } from './record.js';
import { parseResult } from './result.js';
import { recordOfRow, rowKeys, type Row, type RowKey } from './row.js';

const papa = lazy<typeof Papa>('papaparse');

export interface CsvLayout {
  delimiter: string;
  width: number;
  /** Positions in a row, of the columns that there are. */
  columns: Partial<Record<RowKey, number>> & { result: number };
}

/** The layout for which `text` is the header or, if it is the file's first row, a game in the usual three columns. */
export function layoutOf(text: string, isFirstRow: boolean): CsvLayout | undefined {
  const { data, meta } = papa().parse<string[]>(text, { delimitersToGuess: [',', ';', '\t', '|'] });
  const cells = data[0]?.map((cell) => cell.replaceAll('"', '').trim().toLowerCase()) ?? [];
  const [delimiter, width] = [meta.delimiter, cells.length];
  const columns = Object.fromEntries(
    rowKeys.filter((key) => cells.includes(key)).map((key) => [key, cells.indexOf(key)]),
  );
  if (columns.result !== undefined) return { delimiter, width, columns: { ...columns, result: columns.result } };
  const isGame = isFirstRow && width === 3 && typeof parseResult(cells[2]!) === 'number';
  return isGame ? { delimiter, width, columns: { first: 0, second: 1, result: 2 } } : undefined;
}

/** Undefined for a row that is no game: a blank one, a comment, or the header, which joined files repeat. */
export function recordOfCells(cells: string[], { columns, width }: CsvLayout, line: number): GameRecord | undefined {
  const used = cells.findLastIndex((cell) => cell !== '') + 1;
  const result = cells[columns.result] ?? '';
  if (used === 0 || result.toLowerCase() === 'result') return undefined;
  if (cells[0]!.startsWith('#') && typeof parseResult(result) !== 'number') return undefined;
  if (used > width) {
    const problem = `The row has ${used} cells where ${width} are expected. Quote names and numbers that hold a comma.`;
    return { kind: 'broken', line, problem };
  }
  const row: Row = { result };
  for (const key of Object.keys(columns) as RowKey[]) row[key] = cells[columns[key]!] ?? '';
  // A table that starts with White scores as chess does.
  return recordOfRow(row, cells.join('\t'), line, (columns.white ?? Infinity) < (columns.black ?? 0));
}
