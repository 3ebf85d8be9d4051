import { nearestWord } from '../../domain/text.js';
import { compare, keyOf, rich, type Cell, type Column, type Row } from './rows.js';

export interface Filter {
  terms: Term[];
  holds(row: Row): boolean;
}

export interface Term {
  typed: string;
  holds(row: Row): boolean;
  comparison?: Comparison;
  /** It looks like a comparison and is none, so it is only searched for as text. */
  problem?: string;
}

export interface Comparison {
  column: number;
  operator: string;
  /** `=` and `!=` take several. */
  values: string[];
}

const operators: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '=': (order) => order === 0,
  '!=': (order) => order !== 0,
  '>=': (order) => order >= 0,
  '>': (order) => order > 0,
};
const [quoted, sign] = [String.raw`"(?:[^"\\]|\\[^])*"`, '[<>!=]{0,2}[<>=]'];
const patterns = {
  term: new RegExp(String.raw`(?:${quoted}|\s*${sign}\s*|\S)+`, 'g'),
  comparison: new RegExp(String.raw`^(${quoted}|[^"]*?)\s*(${sign})\s*([^]*)$`),
  value: new RegExp(`${quoted}|[^|]+`, 'g'),
  quoted: new RegExp(`^${quoted}$`),
};

/** Each term is a comparison with a column, such as `lr<0.01`, or text to find in a column that is shown. All must hold. */
export function parseFilter(typed: string, columns: readonly Column[]): Filter {
  const words = (typed.match(patterns.term) ?? []).map((word) => word.trim());
  const terms = words.filter((word) => !/^(and|&&)$/i.test(word)).map((word) => parseTerm(word, columns));
  return { terms, holds: (row) => terms.every((term) => term.holds(row)) };
}

/** A name or a value as a filter spells it. */
export function spell(text: string): string {
  return /^[^\s<>=!"|]+$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function unspell(word: string): string {
  return patterns.quoted.test(word) ? word.slice(1, -1).replace(/\\([^])/g, '$1') : word;
}

function parseTerm(typed: string, columns: readonly Column[]): Term {
  const [, name, written, rest = ''] = patterns.comparison.exec(typed) ?? [];
  const wanted = [typed, unspell(typed)].map((text) => text.toLowerCase());
  const isIn = (cell: Cell): boolean => wanted.some((text) => textOf(cell).includes(text));
  const search = { typed, holds: (row: Row) => row.some((cell, index) => !columns[index]?.isHidden && isIn(cell)) };
  if (/^(or|\|\|)$/i.test(typed))
    return { ...search, problem: 'Every term must hold. For one of several values, write state=failed|pruned.' };
  if (name === undefined || written === undefined) return search;

  const comparison = {
    column: findColumn(unspell(name), columns),
    operator: written === '==' ? '=' : written,
    values: (rest.match(patterns.value) ?? []).map(unspell),
  };
  const problem = problemOf(comparison, unspell(name), rest, columns);
  if (problem !== undefined) return { ...search, problem };
  // The table stays as it was while a comparison is being typed.
  return { typed, comparison, holds: rest === '' ? () => true : testOf(comparison) };
}

function findColumn(name: string, columns: readonly Column[]): number {
  const loosely = (text: string): string => text.toLowerCase().replaceAll('_', ' ');
  const exact = columns.findIndex((column) => column.name === name);
  return exact >= 0 ? exact : columns.findIndex((column) => loosely(column.name) === loosely(name));
}

function problemOf(comparison: Comparison, name: string, rest: string, columns: readonly Column[]): string | undefined {
  const { column, operator, values } = comparison;
  if (/[<>=]/.test(rest.replace(new RegExp(quoted, 'g'), '')))
    return 'Write each comparison apart, with its column first, as in lr>0.001 lr<0.01.';
  if (name === '') return `Put a column's name before ${operator}.`;
  if (column < 0) {
    const nearest = nearestWord(
      name,
      columns.map(({ name }) => name),
    );
    return `No column is named ${name}.${nearest === undefined ? '' : ` Did you mean ${spell(nearest)}?`}`;
  }
  if (!Object.hasOwn(operators, operator)) return `${operator} is not an operator. Use <, <=, =, !=, >= or >.`;
  if (operator === '=' || operator === '!=' || rest === '') return undefined;
  const isNumber = values.length === 1 && typeof boundOf(values[0] ?? '') === 'number';
  return isNumber || !columns[column]?.isNumeric
    ? undefined
    : `${rest} is not a number, which ${name}${operator} needs.`;
}

function testOf({ column, operator, values }: Comparison): Term['holds'] {
  const bounds = values.map((value) => ({ text: value.toLowerCase(), key: boundOf(value) }));
  const meets = (cell: Cell | undefined, operator: string): boolean =>
    bounds.some((bound) => {
      const key = keyOf(cell);
      if (typeof key === typeof bound.key && key !== '' && operators[operator]?.(compare(key, bound.key))) return true;
      // A cell equals what it shows too, as that is all that the reader has to go by.
      return operator === '=' && textOf(cell) === bound.text;
    });
  return operator === '!=' ? (row) => !meets(row[column], '=') : (row) => meets(row[column], operator);
}

function boundOf(value: string): number | string {
  return keyOf(value.replace(/(?<=\d)%$/, ''));
}

function textOf(cell?: Cell): string {
  const { text, remark } = rich(cell);
  return (remark === undefined ? text : `${text} ${remark}`).toLowerCase();
}
