import Papa from 'papaparse';
import { UserError } from '../../../domain/errors.js';
import { formatPythonJson } from '../../../domain/json.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { flatten, isMap } from '../../../domain/values.js';
import { decimalMarkOf, valueIn, type DecimalMark } from './cells.js';
import { paramColumns, placesOf } from './columns.js';

export interface Sheet {
  header: string[];
  rows: { number: number; cells: string[]; fault?: string }[];
  mark: DecimalMark;
}

/** Titles and notes may come before the header. */
const mostRowsBeforeHeader = 50;

const remarkOrTotal = /^(?:#|```|(?:total|sum|mean|average):?$)/i;

/** The header is the first row that names the most parameters, under whichever delimiter lets it. */
export function readSheet(text: string, leaves: readonly Leaf[]): Sheet {
  const unified = text.replace(/\r\n?/g, '\n');
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(unified, { delimiter, preview, newline: '\n' });
  const candidates = [',', ';', '\t', '|'].flatMap((delimiter) =>
    parse(delimiter, mostRowsBeforeHeader).data.map((cells, position) => {
      const header = cells.map(tidy);
      const named = leaves.filter(({ name }) => paramColumns(header, name).length > 0).length;
      return { delimiter, position, header, fit: header.length > 1 ? named + Number(header.includes('config')) : 0 };
    }),
  );
  const [best] = candidates.sort((one, other) => other.fit - one.fit);
  if (!best?.fit) {
    const names = leaves.slice(0, 8).map(({ name }) => name);
    throw new UserError(
      `has no column for any parameter (${names.join(', ')}). Give a CSV file with a row for each trial, and name its columns as the parameters are.`,
    );
  }
  const { delimiter, position, header } = best;
  const { data, errors } = parse(delimiter);
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed)
    throw new UserError(`has a quote in row ${(unclosed.row ?? 0) + 1} that is never closed. Close or remove it.`);

  const width = header.findLastIndex((column) => column !== '') + 1;
  const rows = data.flatMap((written, index) => {
    const cells = written.map(tidy);
    const isData =
      cells.some((cell, place) => cell !== '' && cell !== header[place]) && !remarkOrTotal.test(cells[0] ?? '');
    const fits = cells.length >= width && cells.slice(header.length).every((cell) => cell === '');
    const fault = fits ? undefined : 'more or fewer cells than the header';
    return index > position && isData ? { number: index + 1, cells, fault } : [];
  });
  return withMapsSpread({ header, rows, mark: decimalMarkOf(rows.flatMap(({ cells }) => cells)) });
}

/** Quotes that follow a space are not CSV's own, but mean the same. An apostrophe keeps text from being a formula. */
function tidy(cell: string): string {
  return cell
    .trim()
    .replace(/^"(.*)"$/s, '$1')
    .replace(/^'(?=[=+\-@])/, '');
}

/** The script that W&B gives for its API writes each run's `config` and `summary` as one cell. */
function withMapsSpread(sheet: Sheet): Sheet {
  const places = placesOf(sheet.header, (column) => column === 'config' || column === 'summary');
  const spread = sheet.rows.map(({ cells }) => {
    const entries = places.flatMap((place) => {
      const map = valueIn(cells[place] ?? '');
      return isMap(map) ? flatten(map, `${sheet.header[place]}.`) : [];
    });
    return new Map(entries.map(([name, value]) => [name, typeof value === 'string' ? value : formatPythonJson(value)]));
  });
  const added = [...new Set(spread.flatMap((map) => [...map.keys()]))];
  const rows = sheet.rows.map((row, index) => ({
    ...row,
    cells: [...added.map((name) => spread[index]!.get(name) ?? ''), ...row.cells],
  }));
  return { ...sheet, header: [...added, ...sheet.header], rows };
}
