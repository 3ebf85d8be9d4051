import { describe, expect, test } from '@jest/globals';
import { mean } from '../../../domain/math/statistics.js';
import { createSampler } from '../../../domain/search/index.js';
import { completed, paramsOf, runTrials, specOf } from './support.js';

const unit = '{min: 0.0, max: 1.0}';
const cube = `{x: ${unit}, y: ${unit}, z: ${unit}}`;
const distance = ({ x, y, z = 0.5 }) => Math.hypot(x - 0.8, y - 0.2, z - 0.5);
const bowl = (params) => completed(distance(params));
const seeds = [1, 2, 3];

const survey = (parameters, evaluate = bowl) =>
  runTrials(createSampler(specOf(`{method: sobol, parameters: ${parameters}}`), 9), 80, evaluate);

describe.each(['bayes', 'tpe'])('%s', (method) => {
  const sweep = (count, sources, { seed = 1, parameters = cube, history = [] } = {}) => {
    const sampler = createSampler(specOf(`{method: ${method}, parameters: ${parameters}}`), seed, { sources });
    return paramsOf(runTrials(sampler, history.length + count, bowl, [...history]).slice(history.length));
  };
  const overSeeds = (figure) => mean(seeds.map(figure));
  const opening = (sources, more = {}) => overSeeds((seed) => mean(sweep(8, sources, { seed, ...more }).map(distance)));
  const source = survey(cube);

  test("begins at the source's best point, and the scale of its losses is no matter", () => {
    const trials = sweep(8, [source]);
    expect(trials[0]).toEqual(paramsOf(source).toSorted((one, other) => distance(one) - distance(other))[0]);
    expect(sweep(8, [source.map((trial) => ({ ...trial, loss: 1e6 * Math.exp(trial.loss) - 5 }))])).toEqual(trials);
  });

  test.each([
    ['the same space', cube],
    ['a parameter less, and another more', `{x: ${unit}, y: ${unit}, gone: {values: [a, b]}}`],
    ['wider ranges', `{x: {min: -0.5, max: 1.5}, y: {min: -0.5, max: 1.2}, z: ${unit}}`],
  ])('starts much closer with a source that had %s', (_, parameters) => {
    expect(opening([survey(parameters)])).toBeLessThan(0.6 * opening([]));
  });

  test("repeats a source's floats to the last digit", () => {
    const parameters = '{x: {distribution: log_uniform_values, min: 1e-5, max: 0.1}, y: {min: 0.1, max: 0.9}}';
    for (const x of [0.012, 3e-4, 5e-5]) {
      const params = { x, y: 0.3 };
      expect(sweep(1, [[{ params, ...completed(1) }]], { parameters })).toEqual([params]);
    }
  });

  test('moves a number to the nearest listed one, and draws a choice that is gone', () => {
    const earlier = [{ params: { x: 0.3, y: 7, kind: 'old' }, ...completed(1) }];
    const parameters = `{x: {values: [0.1, 0.25, 0.5]}, y: ${unit}, kind: {values: [a, b]}}`;
    expect(sweep(1, [earlier], { parameters })).toEqual([
      { x: 0.25, y: expect.closeTo(1, 3), kind: expect.stringMatching(/^[ab]$/) },
    ]);
  });

  test('soon turns away from a source that misleads', () => {
    const reversed = source.map((trial) => ({ ...trial, loss: -trial.loss }));
    const closest = (sources) => overSeeds((seed) => Math.min(...sweep(24, sources, { seed }).map(distance)));
    expect(closest([reversed])).toBeLessThan(closest([]) + 0.07);
  });

  test('takes no notice of a source with no result, or none of its parameters', () => {
    const useless = [[], survey(cube, () => ({ state: 'failed' })), survey(`{other: ${unit}}`, () => completed(1))];
    expect(sweep(4, useless)).toEqual(sweep(4, []));
  });

  test('learns from its own trials after an amendment has added a parameter', () => {
    expect(opening([], { history: survey(`{x: ${unit}, y: ${unit}}`) })).toBeLessThan(0.6 * opening([]));
  });
});
