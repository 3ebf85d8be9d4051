import { UserError } from '../../../domain/errors.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { isBlank, numberIn, paramIn } from './cells.js';
import { isScore, paramColumns, placesOf, resultName } from './columns.js';
import { readSheet, type Sheet } from './sheet.js';
import type { ResultRow, ResultTable } from './table.js';

const states: [RegExp, ResultRow['state']][] = [
  [/^(?:finished|completed?|succe\w+|done|ok|)$/, 'completed'],
  [/^(?:pruned|killed|stopped)$/, 'pruned'],
  [/^(?:fail(?:ed)?|error)$/, 'failed'],
  [/^(?:running|waiting|pending|queued|crashed|cancell?ed|preempt\w+)$/, 'unfinished'],
];

const unknownState = 'a state that is not known, as finished and failed are';

/** A table of trials as W&B, Optuna or Longhaul writes it, or as a spreadsheet has saved it since. */
export function csvResults(text: string, leaves: readonly Leaf[]): ResultTable {
  const { header, rows, mark } = readSheet(text, leaves);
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
    rows.some(({ cells }) => numberIn(cells[place] ?? '', '.') !== undefined);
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
      value: paramIn(cells[place] ?? '', leaf, mark),
    }));
    const unreadable = given.find(({ value }) => typeof value === 'number' && !Number.isFinite(value));
    const written = (cells[statePlace] ?? '').toLowerCase().replace(/^trialstate\./, '');
    const state = states.find(([words]) => words.test(written))?.[1];
    return {
      number,
      state: state ?? 'unfinished',
      params: new Map(given.flatMap(({ leaf, value }) => (value === undefined ? [] : [[leaf.name, value]]))),
      result(name) {
        const cell = cells[placeOf(name)] ?? '';
        return isBlank(cell) ? undefined : (numberIn(cell, mark) ?? notANumber(name));
      },
      fault: fault ?? (unreadable && notANumber(unreadable.leaf.name)) ?? (state ? undefined : unknownState),
    };
  };
  const score = names[header.findIndex(isScore)];
  const table = { params: params.map(({ leaf }) => leaf.name), results, rows: rows.map(rowOf) };
  return { unit: 'row', ...table, score: score && results.includes(score) ? { name: score } : undefined };
}

function notANumber(name: string): string {
  return `a value of ${name} that is not a plain number`;
}
