import fc from 'fast-check';
import { curveOf } from '../../dashboard/curve-of.js';
import { brushAxis, withBrush } from '../../dashboard/explore/brush.js';
import { meanOf, smoothed } from '../../dashboard/explore/curve.js';
import { curvesChart } from '../../dashboard/explore/curves-chart.js';
import { parseFilter } from '../../dashboard/explore/filter.js';
import { select } from '../../dashboard/explore/selection.js';
import { chooseSubjects } from '../../dashboard/explore/subjects.js';
import { metricColumns } from '../../dashboard/parts/metric-columns.js';
import { Outline } from '../../metrics/outline.js';
import { Segment } from '../../metrics/segment.js';
import { check, checkBriefly } from '../support/values.js';

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

/** The curve of segments, each given as its reports' rows and values. */
function curveFrom(...reports) {
  const segments = reports.map((some) => {
    const segment = Object.assign(new Segment('', {}), { outline: new Outline() });
    some.forEach(([row, value], number) => segment.add(value, row, number));
    return segment;
  });
  return curveOf({ runs: [{ segments }] });
}

test('however long a curve is, it keeps its ends, its extremes and its first NaN, in a few hundred points', () => {
  const place = fc.integer({ min: 1, max: 19_998 });
  checkBriefly(fc.uniqueArray(place, { minLength: 3, maxLength: 3 }), ([nan, least, most]) => {
    const odd = { [nan]: NaN, [least]: -5, [most]: 9 };
    const { steps, values } = curveFrom(Array.from({ length: 20_000 }, (_, n) => [{ step: 3 * n }, odd[n] ?? 1]));
    const valueAt = (n) => values[steps.indexOf(3 * n)];
    expect([0, 19_999, nan, least, most].map(valueAt)).toEqual([1, 1, 'NaN', -5, 9]);
    expect(steps.length).toBeLessThan(300);
  });
});

test('steps go on through a resumed attempt, and reports are counted where steps are missing or go round', () => {
  const at = (...steps) => steps.map((step) => [{ step }, 1]);
  expect(curveFrom(at(10, 20), at(30))).toEqual({ steps: [10, 20, 30], values: [1, 1, 1] });
  for (const segments of [[at(1, 2, 1)], [at(undefined), at(undefined, undefined)]])
    expect(curveFrom(...segments)).toEqual({ steps: [1, 2, 3], values: [1, 1, 1], isByReport: true });
});

test('smoothing leaves a level curve level, and a NaN where it was', () => {
  check(fc.double({ min: 0, max: 0.99, noNaN: true }), (weight) => {
    const values = smoothed(points([1, 4], [2, NaN], [3, 4]), weight).map(({ y }) => y);
    expect(values).toEqual([4, NaN, expect.closeTo(4)]);
  });
});

test('a mean is of the repeats that reach a step, whatever steps they report at, and hides no NaN', () => {
  expect(meanOf([points([0, 0], [4, 8], [6, 2], [8, 2]), points([2, 6], [4, NaN], [6, 4])])).toEqual([
    { x: 0, y: 0, band: [0, 0] },
    { x: 2, y: 5, band: [4, 6] },
    { x: 4, y: NaN, band: [NaN, NaN] },
    { x: 6, y: 3, band: [2, 4] },
    { x: 8, y: 2, band: [2, 2] },
  ]);
});

test('any values can be drawn on any scales', () => {
  const scale = fc.constantFrom('log', 'linear', null);
  check(fc.array(fc.double(), { minLength: 1 }), scale, scale, (values, x, y) => {
    const line = { label: 'a', state: 'running', tone: 'good', points: points(...values.entries()) };
    const { markup } = curvesChart([line], { metric: 'loss', unit: 'step', width: 500, x, y }).markup;
    expect(markup.replace(/<title>.*?<\/title>/g, '')).not.toMatch(/NaN|Infinity|undefined/);
  });
});

test('a brush keeps the rows that lie under it and no others, and replaces only its own terms', () => {
  const [value, end] = [fc.integer({ min: 1, max: 1e6 }).map((n) => n / 1e4), fc.integer({ min: 1, max: 99 })];
  const values = fc.uniqueArray(value, { minLength: 2 });
  check(values, fc.constantFrom('linear', 'log', 'point'), end, end, (values, scale, one, other) => {
    const [columns, rows] = [[{ name: 'a b', scale }], values.map((key) => [{ text: String(key), key }])];
    const [axis, span] = [brushAxis(columns[0], 0, rows), [one / 100, other / 100].sort()];
    const typed = withBrush(parseFilter('x "a b"<0', columns), axis, span);
    const margins = rows.map(([cell]) => Math.min(axis.place(cell) - span[0], span[1] - axis.place(cell)));
    fc.pre(margins.some((margin) => margin > 0));
    const { terms } = parseFilter(typed, columns);
    expect(terms.shift().typed).toBe('x');
    for (const [index, margin] of margins.entries())
      if (Math.abs(margin) > 0.004) expect(terms.every((term) => term.holds(rows[index]))).toBe(margin > 0);
  });
});

test('of too many trials, the curves are the leaders, the running and the latest, or the first in the chosen order', () => {
  const columns = [{ name: 'Trial' }, { name: 'State' }, { name: 'Place', role: 'place' }];
  const rows = Array.from({ length: 200 }, (_, n) => (n === 90 ? ['90', 'running', ''] : [`${n}`, 'completed', n + 1]));
  const chosen = (query) => {
    const view = new URLSearchParams(query);
    return chooseSubjects(select({ columns, rows }, view), view).map(([{ key }]) => Number(key));
  };
  const range = (from, length, by = 1) => Array.from({ length }, (_, n) => from + by * n);
  expect(chosen('')).toEqual([...range(0, 20), 90, ...range(199, 39, -1)]);
  expect(chosen('sort=Trial&filter=trial>=100')).toEqual(range(100, 60));
  expect(chosen('trial=7&trial=150&filter=trial>=100')).toEqual([150]);
});

test('a huge table leaves the values of later metrics out until the view names them', () => {
  const names = Array.from({ length: 2000 }, (_, n) => `m${n}.`);
  const { columns, withheld } = metricColumns(names, 10_000, { view: new URLSearchParams('show=m1999.') });
  expect(columns.map(({ name }) => name)).toEqual([...names.slice(0, 10), 'm1999.']);
  expect(withheld).toEqual(names.slice(10, -1));
});
