import Papa from 'papaparse';
import { UserError } from '../../../domain/errors.js';
import { formatPythonJson } from '../../../domain/json.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { flatten, isMap } from '../../../domain/values.js';
import { isBlank, numberIn, paramIn, valueIn } from './cells.js';
import { isScore, paramColumns, placesOf, resultName } from './columns.js';
import type { ResultRow, ResultTable } from './table.js';

interface Sheet {
  header: string[];
  rows: { number: number; cells: string[]; fault?: string }[];
  hasDecimalCommas: boolean;
}

/** Titles and notes may come before the header. */
const mostRowsBeforeHeader = 50;

const states: [RegExp, ResultRow['state']][] = [
  [/^(?:finished|completed?|succe\w+|done|ok|)$/, 'completed'],
  [/^(?:pruned|killed|stopped)$/, 'pruned'],
  [/^(?:fail(?:ed)?|error)$/, 'failed'],
];

/** A table of trials as W&B, Optuna or Longhaul writes it, or as a spreadsheet has saved it since. */
export function csvResults(text: string, leaves: readonly Leaf[]): ResultTable {
  const { header, rows, hasDecimalCommas } = withMapsSpread(readSheet(text, leaves));
  const only = (places: number[], name: string): number | undefined => {
    const [place, ...others] = places;
    if (others.every((other) => rows.every(({ cells }) => cells[other] === cells[place!]))) return place;
    throw new UserError(`has two columns for ${name}, which differ. Remove or rename one.`);
  };
  const params = leaves.flatMap((leaf) => {
    const place = only(paramColumns(header, leaf.name), leaf.name);
    return place === undefined ? [] : { leaf, place };
  });
  const names = header.map((column, place) =>
    params.some((one) => one.place === place) ? '' : (resultName(column) ?? ''),
  );
  const hasNumbers = (place: number): boolean =>
    rows.some(({ cells }) => numberIn(cells[place] ?? '', true) !== undefined);
  const results = [...new Set(names.filter((name, place) => name !== '' && hasNumbers(place)))];
  const places = new Map<string, number | undefined>();
  const placeOf = (name: string): number =>
    places.get(name) ??
    places
      .set(
        name,
        only(
          placesOf(names, (other) => other === name),
          name,
        ),
      )
      .get(name) ??
    -1;
  const statePlace = header.findIndex((column) => /^(?:state|status)$/i.test(column));

  const rowOf = ({ number, cells, fault }: Sheet['rows'][number]): ResultRow => {
    const given = params.map(({ leaf, place }) => ({
      leaf,
      value: paramIn(cells[place] ?? '', leaf, hasDecimalCommas),
    }));
    const unreadable = given.find(({ value }) => typeof value === 'number' && !Number.isFinite(value));
    const state = (cells[statePlace] ?? '').toLowerCase().replace(/^trialstate\./, '');
    return {
      number,
      state: states.find(([words]) => words.test(state))?.[1] ?? 'unfinished',
      params: new Map(given.flatMap(({ leaf, value }) => (value === undefined ? [] : [[leaf.name, value]]))),
      result(name) {
        const cell = cells[placeOf(name)] ?? '';
        return isBlank(cell) ? undefined : (numberIn(cell, hasDecimalCommas) ?? notANumber(name));
      },
      fault: fault ?? (unreadable && notANumber(unreadable.leaf.name)),
    };
  };
  const score = names[header.findIndex(isScore)];
  const table = { params: params.map(({ leaf }) => leaf.name), results, rows: rows.map(rowOf) };
  return { unit: 'row', ...table, score: score && results.includes(score) ? { name: score } : undefined };
}

function notANumber(name: string): string {
  return `a value of ${name} that is not a plain number`;
}

/** The header is the first row that names the most parameters, under whichever delimiter lets it. */
function readSheet(text: string, leaves: readonly Leaf[]): Sheet {
  const unified = text.replace(/\r\n?/g, '\n');
  const parse = (delimiter: string, preview = 0) =>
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
    const isData = cells.some((cell, place) => cell !== '' && cell !== header[place]) && !cells[0]?.startsWith('#');
    const fits = cells.length >= width && cells.slice(header.length).every((cell) => cell === '');
    const fault = fits ? undefined : 'more or fewer cells than the header';
    return index > position && isData ? { number: index + 1, cells, fault } : [];
  });
  return { header, rows, hasDecimalCommas: delimiter === ';' };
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
