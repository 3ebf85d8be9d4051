import { describe, expect, test } from '@jest/globals';
import { createSampler } from '../../../domain/search/index.js';
import { parameterNames } from '../../../domain/search/space/leaves.js';
import { faultsOf, paramsOf, runTrials, specOf } from '../search/support.js';

const sweep = (parameters: string): string => `{method: random, parameters: ${parameters}}`;
const draws = (parameter: string): unknown[] =>
  paramsOf(runTrials(createSampler(specOf(sweep(`{x: ${parameter}}`)), 1), 20)).map(({ x }) => x);

describe('the distribution is inferred', () => {
  test.each([
    ['{min: 1, max: 3}', [1n, 2n, 3n]],
    ['{min: "1", max: "3"}', [1n, 2n, 3n]],
    ['{distribution: int_uniform, min: 1.0, max: 3e0}', [1n, 2n, 3n]],
    ['{value: null}', [null]],
    ['{value: [1, 2]}', [[1n, 2n]]],
    ['{distribution: constant, value: 1.0}', [1]],
    ['{values: [a, 1, 1.0, true, null, {b: 2}]}', ['a', 1n, true, null, { b: 2n }]],
    ['{values: [a, b, c], probabilities: [0.5, 0, 0.5]}', ['a', 'c']],
  ])('%s has only the values it names', (parameter, values) => {
    expect(new Set(draws(parameter))).toEqual(new Set(values));
  });

  test.each(['{min: 0.0, max: 1.0}', '{min: 0, max: 1.0}', '{min: "1e-4", max: 1}'])('%s gives floats', (parameter) => {
    expect(draws(parameter).map((x) => typeof x)).toEqual(Array(20).fill('number'));
  });
});

test.each([
  ['0.1', 'x must be a map. Write it as {value: ...}.'],
  ['[1, 2]', 'x must be a map. Write it as {values: [...]}.'],
  ['{}', 'x needs `value`, `values`, `min` and `max`, or a `distribution`.'],
  ['{vaules: [1]}', 'x.vaules is not a known key. Did you mean "values"?'],
  ['{distribution: loguniform}', 'x.distribution is not a known choice. Did you mean "log_uniform"?'],
  ['{values: []}', 'x.values is empty. List at least one value.'],
  ['{values: 3}', 'x.values must be a list, such as [16, 32]. For one value, use `value`.'],
  ['{values: [a, b], probabilities: [1]}', 'x.probabilities must have one entry for each of `values`.'],
  ['{values: [a, b], probabilities: [1, 1]}', 'x.probabilities must add up to 1.'],
  ['{values: [a, b], probabilities: [2, -1]}', 'x.probabilities.1 must not be negative.'],
  ['{min: 1}', 'x.max is missing. Add it.'],
  ['{min: 2, max: 1}', 'x.min must be below max. Swap them.'],
  ['{min: 1, max: 1.0}', 'x.min must be below max. For one value, use `value`.'],
  ['{min: 0, max: .inf}', 'x.max must be a finite number, such as 3 or 1e-4.'],
  ['{min: -1e308, max: 1e308}', 'x has a range too wide for a float. Narrow it.'],
  ['{min: 1, max: 9, q: 2}', 'x.q does not go with the int_uniform distribution (min, max).'],
  ['{distribution: int_uniform, min: 0.5, max: 2}', 'x.min must be a whole number for int_uniform.'],
  ['{distribution: q_uniform, min: 0, max: 2, q: 0}', 'x.q must be above zero.'],
  ['{distribution: log_uniform_values, min: 0, max: 1}', 'x.min must be above zero on a log scale.'],
  ['{distribution: log_uniform, min: 1, max: 1000}', 'x has bounds that overflow, since log_uniform reads them as'],
  ['{distribution: log_normal, mu: 1000}', 'x would overflow, since mu and sigma describe the logarithm'],
  ['{parameters: {}}', 'x.parameters is empty. Add a parameter to the group.'],
  ['{parameters: {y: {value: 1}}, value: 2}', 'x.value cannot stand beside `parameters`.'],
  ['{parameters: {y: {min: 1}}}', 'x.parameters.y.max is missing. Add it.'],
  ['{value: 1, when: sgd}', 'x.when must name a parameter and its value, such as {optimizer: sgd}.'],
])('%s is refused', (parameter, fault) => {
  expect(faultsOf(sweep(`{x: ${parameter}}`))).toEqual([expect.stringContaining(`parameters.${fault}`)]);
});

test.each(['learning rate', 'a=b', '--lr', '', '__proto__'])('"%s" cannot be a name', (name) => {
  expect(faultsOf(sweep(`{"${name}": {value: 1}}`))).toEqual([expect.stringContaining('cannot be a flag.')]);
});

test('names may be dotted, nested or in any script, and come out sorted at each level', () => {
  const spec = specOf(`
    method: random
    parameters:
      学习率: {value: 1}
      data/size.x: {value: 2}
      constructor: {parameters: {z: {value: 3}, B: {parameters: {c: {value: 4}}}}}`);
  const params = createSampler(spec, 1).suggest([])!;
  expect(Object.entries(params)).toEqual([
    ['constructor', { B: { c: 4n }, z: 3n }],
    ['data/size.x', 2n],
    ['学习率', 1n],
  ]);
  expect(Object.keys(params.constructor)).toEqual(['B', 'z']);
  expect(parameterNames(spec)).toEqual([
    '学习率',
    'data/size.x',
    'constructor',
    'constructor.z',
    'constructor.B',
    'constructor.B.c',
  ]);
});
