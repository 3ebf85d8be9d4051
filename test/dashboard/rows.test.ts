import fc from 'fast-check';
import { parseFilter, spell } from '../../dashboard/explore/filter.js';
import { rich, sortRows } from '../../dashboard/explore/rows.js';
import { anyText, check } from '../support/values.js';

const columns = [{ name: 'State' }, { name: 'val/Loss', isNumeric: true }];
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
    expect(holds(`VAL/loss${before}${sign}${after}${bound}`, ['', value])).toBe(meanings[sign](value, bound));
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
  check(number, (cell) => holds(`val/loss=${rich(cell).text}`, ['', cell]));
  expect([holds('val/loss<0.01', ['', 0.00999996]), holds('val/loss>=0.01', ['', 0.00999996])]).toEqual([true, false]);
});

test('any word of a cell finds its row', () => {
  check(anyText, (text) => (text.match(/\S+/g) ?? []).every((word) => holds(word, [text, ''])));
});

test('a comparison that is half typed hides nothing', () => {
  check(operator, row, (sign, row) => {
    expect(holds(`val/loss${sign}`, row)).toBe(true);
  });
});

test('any name and any values can be written in a comparison', () => {
  check(anyText, anyText, anyText, (name, one, other) => {
    fc.pre(name !== '');
    const { terms } = parseFilter(`${spell(name)} = ${spell(one)}|${spell(other)}`, [{ name }]);
    expect(terms.map(({ comparison }) => comparison)).toEqual([{ column: 0, operator: '=', values: [one, other] }]);
  });
});

test.each([
  ['val/los<1', 'No column is named val/los. Did you mean val/Loss?'],
  ['val/loss=>1', '=> is not an operator. Use <, <=, =, !=, >= or >.'],
  ['val/loss<1e-', '1e- is not a number, which val/loss< needs.'],
  ['val/loss<0,5', '0,5 is not a number, which val/loss< needs.'],
  ['<1', "Put a column's name before <."],
  ['0<val/loss<1', 'Write each comparison apart, with its column first, as in lr>0.001 lr<0.01.'],
  ['failed or pruned', 'Every term must hold. For one of several values, write state=failed|pruned.'],
  ['state==failed and val/loss<5%', undefined],
])('the filter %s is explained', (typed, problem) => {
  expect(parseFilter(typed, columns).terms.find((term) => term.problem)?.problem).toBe(problem);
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
