import { expect, test } from '@jest/globals';
import { Random } from '../../../domain/math/random.js';
import { sum } from '../../../domain/math/statistics.js';
import { parameterImportance } from '../../../domain/search/importance.js';
import { createSampler } from '../../../domain/search/index.js';
import type { Params } from '../../../domain/values.js';
import { completed, runTrials, specOf, type Outcome } from './support.js';

const spec = specOf(`
  method: random
  parameters:
    a: {min: 0.0, max: 1.0}
    b: {min: 0.0, max: 1.0}
    fixed: {value: 1}
    optimizer: {values: [adam, sgd, lion]}
    momentum: {min: 0.0, max: 1.0, when: {optimizer: sgd}}`);

function sharesOf(trials: number, evaluate: (params: Params) => Outcome, seed = 1): Record<string, number> {
  const importance = parameterImportance(spec, runTrials(createSampler(spec, seed), trials, evaluate));
  return Object.fromEntries(importance.map(({ name, share }) => [name, share]));
}

test.each([40, 3000])('shares follow the variance that each parameter causes, in %d trials', (trials) => {
  const shares = sharesOf(trials, ({ a, b }) => completed(Number(a) + 2 * Number(b)));
  expect(Object.keys(shares).slice(0, 2)).toEqual(['b', 'a']);
  expect(shares).toEqual({
    b: expect.closeTo(0.8, 0.5),
    a: expect.closeTo(0.2, 0.5),
    optimizer: expect.closeTo(0, 1),
    momentum: expect.closeTo(0, 1),
  });
  expect(sum(Object.values(shares))).toBeCloseTo(1, 10);
});

test('parameters that matter only together are found', () => {
  const { a = 0, b = 0 } = sharesOf(200, ({ a, b }) => completed((Number(a) - 0.5) * (Number(b) - 0.5)));
  expect(Math.min(a, b)).toBeGreaterThan(0.35);
});

test('a conditional parameter takes no credit for its condition', () => {
  expect(sharesOf(60, ({ optimizer }) => completed(optimizer === 'sgd' ? 0 : 1)).optimizer).toBeGreaterThan(0.95);
});

test('a parameter that makes trials fail matters', () => {
  expect(sharesOf(60, ({ a }) => (Number(a) > 0.6 ? { state: 'failed' } : completed(1))).a).toBeGreaterThan(0.9);
});

test('nothing is claimed from few trials, equal losses or pure noise', () => {
  const random = new Random('noise');
  expect(sharesOf(9, ({ a }) => completed(Number(a)))).toEqual({});
  expect(sharesOf(50, () => completed(1))).toEqual({});
  expect(sharesOf(50, () => completed(random.normal()))).toEqual({});
});
