import type { Cell, Column, RichCell } from '../parts/table-data.js';

export interface Filter {
  holds(row: Cell[]): boolean;
  /** The first name that is compared but is no column's, as a hint for when nothing matches. */
  unknownColumn?: string;
}

type Key = number | string;

const comparisons: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '=': (order) => order === 0,
  '!=': (order) => order !== 0,
  '>=': (order) => order >= 0,
  '>': (order) => order > 0,
};
const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** Each term is a comparison with a column, such as `lr<0.01`, or text to find anywhere in the row. All must hold. */
export function parseFilter(typed: string, columns: readonly Column[]): Filter {
  const terms = typed.replace(/\s*([<>!]?=|[<>])\s*/g, '$1').match(/\S+/g) ?? [];
  const filters = terms.map((term) => parseTerm(term.toLowerCase(), columns));
  return {
    holds: (row) => filters.every((filter) => filter.holds(row)),
    unknownColumn: filters.find(({ unknownColumn }) => unknownColumn)?.unknownColumn,
  };
}

/** Blanks come last either way. */
export function sortRows(rows: readonly Cell[][], column: number, sign: 1 | -1): Cell[][] {
  const isBlank = (key: Key): number => Number(key === '' || key === 'NaN');
  const keyed = rows.map((row) => ({ row, key: keyOf(row[column]) }));
  return keyed.sort((a, b) => isBlank(a.key) - isBlank(b.key) || sign * compare(a.key, b.key)).map(({ row }) => row);
}

export function rich(cell: Cell = ''): RichCell {
  return typeof cell === 'string' ? { text: cell } : cell;
}

function parseTerm(term: string, columns: readonly Column[]): Filter {
  const textOf = (cell?: Cell): string => rich(cell).text.toLowerCase();
  const [, name, operator = '', wanted] = /^(.+?)([<>!]?=|[<>])(.*)$/.exec(term) ?? [];
  const [index, accepts] = [columns.findIndex((column) => column.name.toLowerCase() === name), comparisons[operator]];
  if (index < 0 || !accepts)
    return { holds: (row) => row.some((cell) => textOf(cell).includes(term)), unknownColumn: name };
  // The table stays as it was while a comparison is being typed.
  if (wanted === '') return { holds: () => true };
  const bound = keyOf(wanted);
  return {
    holds(row) {
      // A cell equals what it shows, though its key may have more digits.
      if (textOf(row[index]) === wanted) return accepts(0);
      const key = keyOf(row[index]);
      return typeof key === typeof bound && key !== '' ? accepts(compare(key, bound)) : operator === '!=';
    },
  };
}

function keyOf(cell?: Cell): Key {
  const { text, key = text.trim() === '' ? NaN : Number(text) } = rich(cell);
  return Number.isNaN(key) ? text : key;
}

function compare(a: Key, b: Key): number {
  if (typeof a === 'number' && typeof b === 'number') return Number(a > b) - Number(a < b);
  return collator.compare(String(a), String(b));
}
