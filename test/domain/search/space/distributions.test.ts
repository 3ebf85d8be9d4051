import { describe, expect, test } from '@jest/globals';
import { normalCdf } from '../../../../domain/math/normal.js';
import { Random } from '../../../../domain/math/random.js';
import { clamp } from '../../../../domain/math/statistics.js';
import { createSampler, spaceSize } from '../../../../domain/search/index.js';
import { Space } from '../../../../domain/search/space/space.js';
import type { Value } from '../../../../domain/values.js';
import { paramsOf, runTrials, specOf } from '../support.js';

type Cdf = (x: number) => number;

const count = 2000;
/** The Kolmogorov-Smirnov distance that a true sample exceeds once in a thousand times. */
const critical = 1.95 / Math.sqrt(count);

const uniform =
  (min: number, max: number): Cdf =>
  (x) =>
    clamp((x - min) / (max - min), 0, 1);
const normal =
  (mu: number, sigma: number): Cdf =>
  (x) =>
    normalCdf((x - mu) / sigma);
const exponentiated =
  (cdf: Cdf): Cdf =>
  (x) =>
    x > 0 ? cdf(Math.log(x)) : 0;
const beta23: Cdf = (x) => (x <= 0 ? 0 : x >= 1 ? 1 : 6 * x ** 2 - 8 * x ** 3 + 3 * x ** 4);

/** A second, continuous parameter keeps the sampler from passing over repeats. */
function draw(parameter: string): Value[] {
  const spec = specOf(`{method: random, parameters: {x: {${parameter}}, other: {min: 0.0, max: 1.0}}}`);
  return paramsOf(runTrials(createSampler(spec, 7), count)).map(({ x }) => x!);
}

/** A value that is a multiple of `step` stands for the draws within half a step of it. */
function distanceFrom(cdf: Cdf, values: Value[], step: number): number {
  const sorted = values.map(Number).sort((one, other) => one - other);
  const gaps = sorted.flatMap((x, index) => [
    x === sorted[index - 1] ? 0 : index / count - cdf(x - step / 2),
    x === sorted[index + 1] ? 0 : (index + 1) / count - cdf(x + step / 2),
  ]);
  return Math.max(...gaps.map(Math.abs));
}

describe.each<[string, string, Cdf, number, string]>([
  ['int_uniform', 'min: -2, max: 4', uniform(-2.5, 4.5), 1, 'bigint'],
  ['uniform', 'min: -1, max: 3', uniform(-1, 3), 0, 'number'],
  ['q_uniform', 'min: 0, max: 20, q: 4', uniform(0, 20), 4, 'bigint'],
  ['q_uniform', 'min: 0, max: 5', uniform(0, 5), 1, 'number'],
  ['log_uniform', 'min: -5, max: -1', exponentiated(uniform(-5, -1)), 0, 'number'],
  ['q_log_uniform', 'min: -1, max: 3, q: 0.5', exponentiated(uniform(-1, 3)), 0.5, 'number'],
  ['log_uniform_values', 'min: 0.01, max: 10', exponentiated(uniform(Math.log(0.01), Math.log(10))), 0, 'number'],
  ['q_log_uniform_values', 'min: 1, max: 256, q: 8', exponentiated(uniform(0, Math.log(256))), 8, 'bigint'],
  ['inv_log_uniform', 'min: 1, max: 4', exponentiated(uniform(-4, -1)), 0, 'number'],
  ['inv_log_uniform_values', 'min: 1, max: 50', exponentiated(uniform(0, Math.log(50))), 0, 'number'],
  ['normal', '', normal(0, 1), 0, 'number'],
  ['normal', 'mu: 100, sigma: 10', normal(100, 10), 0, 'number'],
  ['q_normal', 'mu: 1, sigma: 5, q: 2', normal(1, 5), 2, 'bigint'],
  ['log_normal', 'mu: -2, sigma: 0.5', exponentiated(normal(-2, 0.5)), 0, 'number'],
  ['q_log_normal', 'mu: 2, q: 3', exponentiated(normal(2, 1)), 3, 'bigint'],
  ['beta', '', uniform(0, 1), 0, 'number'],
  ['beta', 'a: 2, b: 3', beta23, 0, 'number'],
  ['q_beta', 'a: 2, b: 3, q: 0.125', beta23, 0.125, 'number'],
  ['categorical', 'values: [3, 1, 2, 4]', uniform(0.5, 4.5), 1, 'bigint'],
  ['categorical', 'values: [1, 2, 2]', (x) => [0, 1 / 3, 1][x - 0.5]!, 1, 'bigint'],
  [
    'categorical_w_probabilities',
    'values: [3, 1, 2], probabilities: [0.1, 0.7, 0.2]',
    (x) => [0, 0.7, 0.9, 1][x - 0.5]!,
    1,
    'bigint',
  ],
])('%s {%s}', (name, settings, cdf, step, type) => {
  const parameter = `distribution: ${name}, ${settings}`;

  test('draws follow the law', () => {
    const values = draw(parameter);
    expect(distanceFrom(cdf, values, step)).toBeLessThan(critical);
    expect(values.filter((value) => typeof value !== type || (step > 0 && Number(value) % step !== 0))).toEqual([]);
  });

  test('a value is located where it is drawn from', () => {
    const space = new Space(specOf(`{method: bayes, parameters: {x: {${parameter}}}}`));
    for (const unit of [0, 1, ...new Random(name).uniforms(20)]) {
      const params = space.paramsAt([unit]);
      const [located = NaN] = space.locate(params) ?? [];
      expect(located).toBeCloseTo(space.snap([unit])[0]!, 9);
      if (step > 0 && unit % 1 !== 0) expect(space.paramsAt([located])).toEqual(params);
    }
  });
});

test('the test can tell a wrong law', () => {
  expect(distanceFrom(normal(0, 1.3), draw('distribution: normal'), 0)).toBeGreaterThan(critical);
});

test.each([
  ['min: 0.1, max: 0.4, q: 0.1', [0.1, 0.2, 0.3, 0.4]],
  ['min: 1, max: 20, q: 8', [0n, 8n, 16n]],
  ['min: 4, max: 21, q: 8', [8n, 16n, 24n]],
  ['min: -1, max: 1', [-1, 0, 1]],
])('q_uniform {%s} gives the multiples that its range rounds to', (settings, values) => {
  const spec = specOf(`{method: random, parameters: {x: {distribution: q_uniform, ${settings}}}}`);
  const drawn = paramsOf(runTrials(createSampler(spec, 1), 10)).map(({ x }) => x);
  expect(drawn.sort((one, other) => Number(one) - Number(other))).toEqual(values);
  expect(spaceSize(spec)).toBe(BigInt(values.length));
});

test('a log scale stays within its bounds at both ends', () => {
  const space = new Space(
    specOf('{method: bayes, parameters: {x: {distribution: log_uniform_values, min: 1e-5, max: 0.1}}}'),
  );
  expect(space.paramsAt([0]).x).toBeGreaterThanOrEqual(1e-5);
  expect(space.paramsAt([1]).x).toBeLessThanOrEqual(0.1);
});
