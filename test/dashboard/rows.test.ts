import fc from 'fast-check';
import { parseFilter, sortRows } from '../../dashboard/browser/rows.js';
import { exactCell } from '../../dashboard/parts/table.js';
import { anyText, check } from '../support/values.js';

const columns = [{ name: 'State' }, { name: 'val/Loss' }];
const holds = (typed, row) => parseFilter(typed, columns).holds(row);

const meanings = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
};
const operator = fc.constantFrom(...Object.keys(meanings));
const number = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ noNaN: true, noDefaultInfinity: true }));
const state = fc.constantFrom('completed', 'pruned', 'failed');
const row = fc.tuple(state, fc.oneof(number.map(String), fc.constantFrom('', 'NaN', 'Infinity')));
const term = fc.oneof(
  state,
  fc.tuple(operator, number).map(([sign, bound]) => `val/loss${sign}${bound}`),
);
const space = fc.constantFrom('', ' ', '  ');

test('a comparison means what it does in arithmetic, whatever its case and spacing', () => {
  check(number, operator, number, space, space, (value, sign, bound, before, after) => {
    expect(holds(`VAL/loss${before}${sign}${after}${bound}`, ['', String(value)])).toBe(meanings[sign](value, bound));
  });
});

test('a cell with no number is unequal to every number, and neither more nor less', () => {
  check(fc.constantFrom('', ' ', 'NaN'), operator, number, (cell, sign, bound) => {
    expect(holds(`val/loss${sign}${bound}`, ['', cell])).toBe(sign === '!=');
  });
});

test('a filter holds when each of its terms does', () => {
  check(fc.array(term, { maxLength: 3 }), row, (terms, row) => {
    expect(holds(terms.join(' '), row)).toBe(terms.every((term) => holds(term, row)));
  });
});

test('a value is found by the rounded number that its cell shows', () => {
  check(number.map(exactCell), (cell) => holds(`val/loss=${cell.text}`, ['', cell]));
});

test('any word of a cell finds its row', () => {
  check(anyText, (text) => (text.match(/\S+/g) ?? []).every((word) => holds(word, [text, ''])));
});

test('a comparison that is half typed hides nothing, and one with no such column names it', () => {
  check(operator, row, (sign, row) => {
    expect(holds(`val/loss${sign}`, row)).toBe(true);
    expect(parseFilter(`failed los${sign}1`, columns).unknownColumn).toBe('los');
  });
});

test('sorting puts numbers in order, and blanks last either way', () => {
  check(fc.array(row), fc.constantFrom(1, -1), (rows, sign) => {
    const numbers = (rows) => rows.map(([, cell]) => parseFloat(cell));
    const wanted = numbers(rows)
      .filter((value) => !Number.isNaN(value))
      .sort((a, b) => sign * (a - b));
    expect(numbers(sortRows(rows, 1, sign))).toEqual([...wanted, ...Array(rows.length - wanted.length).fill(NaN)]);
  });
});
