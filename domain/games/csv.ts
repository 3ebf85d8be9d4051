import Papa from 'papaparse';
import type { GameRecord } from './record.js';
import { parseResult, recordOfRow } from './result.js';

export interface CsvLayout {
  delimiter: string;
  width: number;
  /** Positions in a row, or -1 for a column that is absent. */
  columns: { first: number; second: number; result: number };
}

/** The layout for which `text` is the header or, if it is the file's first row, a game in the usual three columns. */
export function layoutOf(text: string, isFirstRow: boolean): CsvLayout | undefined {
  const { data, meta } = Papa.parse<string[]>(text, { delimitersToGuess: [',', ';', '\t', '|'] });
  const cells = data[0]?.map((cell) => cell.replaceAll('"', '').trim().toLowerCase()) ?? [];
  const [delimiter, width] = [meta.delimiter, cells.length];
  const columns = { first: cells.indexOf('first'), second: cells.indexOf('second'), result: cells.indexOf('result') };
  if (columns.result >= 0) return { delimiter, width, columns };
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
  return recordOfRow({ first: cells[columns.first], second: cells[columns.second], result }, cells.join('\t'), line);
}
