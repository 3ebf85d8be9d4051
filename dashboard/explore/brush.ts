import { everyNth, spansDecades } from '../charts/scales.js';
import { shortenApart } from '../format.js';
import { numberAxis, type Tick } from './axis.js';
import { spell, type Filter, type Term } from './filter.js';
import { compare, keyOf, rich, type Cell, type Column, type Row } from './rows.js';

export type Span = [from: number, to: number];

/** A column as an upright axis, with places from 0 to 1. A brush on it is nothing but terms of the table's filter. */
export interface BrushAxis {
  name: string;
  column: number;
  ticks: Tick[];
  /** NaN for a cell that has no value. */
  place(cell?: Cell): number;
  termsFor(span: Span): string[];
  /** Where the filter's terms on this column hold. */
  spansOf(terms: readonly Term[]): Span[];
}

export function brushAxis({ name, scale }: Column, column: number, rows: readonly Row[]): BrushAxis {
  const cells = rows.map((row) => row[column] ?? '').filter((cell) => cell !== '');
  return {
    name,
    column,
    ...(scale === 'point' ? ofLevels(spell(name), column, cells) : ofNumbers(spell(name), cells, scale)),
  };
}

/** The filter's text with the axis's terms replaced by those of the brush, if there is one. */
export function withBrush({ terms }: Filter, axis: BrushAxis, span?: Span): string {
  const others = terms.filter(({ comparison }) => comparison?.column !== axis.column).map(({ typed }) => typed);
  return [...others, ...(span ? axis.termsFor(span) : [])].join(' ');
}

type Scale = Omit<BrushAxis, 'name' | 'column'>;

function ofNumbers(name: string, cells: readonly Cell[], scale?: 'linear' | 'log'): Scale {
  const numberIn = (cell?: Cell): number => (keyOf(cell) === '' ? NaN : Number(keyOf(cell)));
  const values = cells.map(numberIn).filter(Number.isFinite);
  const axis = numberAxis(values, scale ?? (spansDecades(values) ? 'log' : 'linear'), 5);
  /** With as few digits as leave it where it was drawn. */
  const boundAt = (place: number): number | undefined =>
    Array.from({ length: 17 }, (_, digits) => Number(axis.valueAt(place).toPrecision(digits + 1))).find(
      (rounded) => Math.abs(axis.place(rounded) - place) < 0.004,
    );
  const term = (operator: string, place: number): string[] => {
    const bound = place > 0 && place < 1 ? boundAt(place) : undefined;
    return bound === undefined ? [] : [`${name}${operator}${bound}`];
  };
  return {
    ticks: axis.ticks,
    place: (cell) => axis.place(numberIn(cell)),
    termsFor: ([from, to]) => [...term('>=', from), ...term('<=', to)],
    spansOf(terms) {
      const comparisons = terms.flatMap(({ comparison }) => comparison ?? []);
      const places = (signs: RegExp): number[] =>
        comparisons
          .flatMap(({ operator, values }) =>
            signs.test(operator) ? values.map((value) => axis.place(Number(value))) : [],
          )
          .filter((place) => !Number.isNaN(place));
      const [from, to] = [places(/^>/), places(/^</)];
      return from.length + to.length > 0 ? [[Math.max(0, ...from), Math.min(1, ...to)]] : [];
    },
  };
}

function ofLevels(name: string, column: number, cells: readonly Cell[]): Scale {
  const byText = new Map(cells.map((cell) => [rich(cell).text, cell]));
  const levels = [...byText].sort(([, a], [, b]) => compare(keyOf(a), keyOf(b))).map(([text]) => text);
  const places = new Map(levels.map((level, index) => [level, levels.length > 1 ? index / (levels.length - 1) : 0.5]));
  const [place, short] = [(cell?: Cell): number => places.get(rich(cell).text) ?? NaN, shortenApart(levels, 14)];
  return {
    ticks: everyNth(levels, 12).map((level) => ({ at: place(level), text: short(level) })),
    place,
    termsFor([from, to]) {
      const inside = levels.filter((level) => from <= place(level) && place(level) <= to);
      return inside.length > 0 ? [`${name}=${inside.map(spell).join('|')}`] : [];
    },
    spansOf(terms) {
      const holdsAt = (level: string): boolean =>
        terms.every((term) => term.holds(Array<Cell>(column + 1).fill(byText.get(level) ?? '')));
      return (terms.length > 0 ? levels.filter(holdsAt) : []).map((level) => [
        place(level) - 0.04,
        place(level) + 0.04,
      ]);
    },
  };
}
