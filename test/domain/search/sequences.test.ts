import { expect, test } from '@jest/globals';
import { createSampler, spaceSize } from '../../../domain/search/index.js';
import { valueKey } from '../../../domain/search/space/value-key.js';
import type { Params } from '../../../domain/values.js';
import { completed, paramsOf, runTrials, specOf } from './support.js';

const points = (spec: string, count = 1000): Params[] => paramsOf(runTrials(createSampler(specOf(spec), 1), count));

test('a grid keeps the order of values, and its last name varies fastest', () => {
  expect(points('{method: grid, parameters: {b: {values: [9, 1]}, a: {min: 1, max: 2}}}')).toEqual([
    { a: 1n, b: 9n },
    { a: 1n, b: 1n },
    { a: 2n, b: 9n },
    { a: 2n, b: 1n },
  ]);
});

test.each([
  ['min: 3, max: 15, q: 4', [3n, 7n, 11n]],
  ['min: 1, max: 3', [1, 2]],
  ['min: 1.0, max: 1.3, q: 0.1', [1, 1.1, 1.2]],
  ['min: -0.3, max: 0.15, q: 0.1', [-0.3, -0.2, -0.1, 0, 0.1]],
])('a grid steps through q_uniform {%s} from min, and stops short of max', (settings, values) => {
  const grid = points(`{method: grid, parameters: {x: {distribution: q_uniform, ${settings}}}}`);
  expect(grid.map(({ x }) => x)).toEqual(values);
});

test('a grid passes over a point that was added by hand, 3.0 being 3', () => {
  const sampler = createSampler(specOf('{method: grid, parameters: {x: {min: 2, max: 4}}}'), 1);
  const history = runTrials(sampler, 10, undefined, [{ params: { x: 3 }, ...completed(0) }]);
  expect(paramsOf(history)).toEqual([{ x: 3 }, { x: 2n }, { x: 4n }]);
});

test('a shuffle visits the same points, and shows every value early', () => {
  const parameters = 'parameters: {a: {min: 1, max: 5}, b: {min: 1, max: 61}}';
  const shuffled = points(`{method: grid, shuffle: true, ${parameters}}`);
  expect(shuffled.map(valueKey).sort()).toEqual(points(`{method: grid, ${parameters}}`).map(valueKey).sort());
  expect(new Set(shuffled.slice(0, 25).map(({ a }) => a)).size).toBe(5);
});

test.each([false, true])('a grid far too large to list starts, with shuffle: %s', (shuffle) => {
  const axes = [...'abcd'].map((name) => `${name}: {min: 1, max: 1000000000}`);
  const spec = `{method: grid, shuffle: ${shuffle}, parameters: {${axes.join()}}}`;
  expect(spaceSize(specOf(spec))).toBe(10n ** 36n);
  expect(new Set(points(spec, 50).map(({ a }) => a)).size).toBe(shuffle ? 50 : 1);
});

test.each(['grid', 'random', 'sobol'])('%s does not reread the history for each suggestion', (method) => {
  const sampler = createSampler(specOf(`{method: ${method}, parameters: {x: {min: 1, max: 2000}}}`), 1);
  let reads = 0;
  const history = new Proxy([], {
    get: (target, key) => (reads++, Reflect.get(target, key)),
  });
  expect(runTrials(sampler, Infinity, undefined, history)).toHaveLength(2000);
  expect(reads).toBeLessThan(30 * 2000);
});

test('a value too unlikely to be drawn is still reached before a finite space ends', () => {
  const spec = '{method: random, parameters: {x: {values: [a, b], probabilities: [0.999999999, 0.000000001]}}}';
  expect(points(spec)).toEqual([{ x: 'a' }, { x: 'b' }]);
});

test('the finite branch of an infinite space is not repeated', () => {
  const parameters = '{optimizer: {values: [adam, sgd]}, momentum: {min: 0.0, max: 1.0, when: {optimizer: sgd}}}';
  const trials = points(`{method: random, parameters: ${parameters}}`, 30);
  expect(trials.filter(({ optimizer }) => optimizer === 'adam')).toEqual([{ optimizer: 'adam' }]);
});

test('an infinite space with few likely values repeats them and does not end', () => {
  const spec = '{method: random, parameters: {x: {distribution: q_normal, sigma: 0.3}}}';
  expect(spaceSize(specOf(spec))).toBeUndefined();
  expect(points(spec, 20)).toHaveLength(20);
});
