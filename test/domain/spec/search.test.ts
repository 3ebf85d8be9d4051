import { describe, expect, test } from '@jest/globals';
import { searchWarnings } from '../../../domain/spec/search-warnings.js';
import { faultsOf, specOf } from '../search/support.js';

const optimizer = 'optimizer: {values: [adam, sgd]}';

describe('a spec is refused', () => {
  test.each([
    ['parameters: {}', 'method is missing. Add it.'],
    ['method: grid', 'parameters is missing. Add it.'],
    ['method: bayse, parameters: {}', 'method is not a known choice. Did you mean "bayes"?'],
    ['method: custom, parameters: {}', "method is custom, which needs W&B's server."],
    ['method: tpe, parameters: {}, shuffle: true', 'shuffle is only for `method: grid`.'],
    ['method: grid, parameters: {x: {min: 0.0, max: 1.0}}', 'parameters.x has no steps for a grid to take.'],
    ['method: grid, parameters: {x: {values: [1], probabilities: [1]}}', 'parameters.x.probabilities mean nothing'],
    ['method: grid, parameters: {a.b: {value: 1}, a: {parameters: {b: {value: 2}}}}', 'has the same dotted name'],
  ])('%s', (keys, fault) => {
    expect(faultsOf(`{${keys}}`)).toEqual([expect.stringContaining(fault)]);
  });

  test.each([
    ['{optimiser: sgd}', 'optimiser is not a parameter. Did you mean "optimizer"?'],
    ['{optimizer: lion}', 'optimizer asks for a value that the parameter never takes.'],
    ['{optimizer: []}', 'optimizer asks for a value that the parameter never takes.'],
    ['{lr: 0.5}', 'lr has endless values, so it would never match.'],
    ['{x: 1}', 'x makes the parameter depend on itself.'],
  ])('when: %s', (when, fault) => {
    const parameters = `{${optimizer}, lr: {min: 0.0, max: 1.0}, x: {value: 1, when: ${when}}}`;
    expect(faultsOf(`{method: random, parameters: ${parameters}}`)).toEqual([
      expect.stringContaining(`parameters.x.when.${fault}`),
    ]);
  });

  test('when conditions form a circle', () => {
    const parameters = '{a: {values: [1, 2], when: {b: 1}}, b: {values: [1, 2], when: {a: 1}}}';
    expect(faultsOf(`{method: grid, parameters: ${parameters}}`)).toEqual([
      expect.stringContaining('parameters.b.when.a makes the parameter depend on itself.'),
    ]);
  });

  test.each([
    ['[3]', '0 must give values by name'],
    ['[{}, {momentun: 0.5}]', '1.momentun is not a parameter. Did you mean "momentum"?'],
    ['[{momentum: 2}]', '0.momentum is not a value that the parameter can take.'],
    ['[{momentum: high}]', '0.momentum must be a finite number'],
    ['[{optimizer: adam, momentum: 0.5}]', '0.momentum is not used with that optimizer.'],
  ])('initial: %s', (initial, fault) => {
    const parameters = `{${optimizer}, momentum: {min: 0.0, max: 1.0, when: {optimizer: sgd}}}`;
    expect(faultsOf(`{method: tpe, parameters: ${parameters}, initial: ${initial}}`)).toEqual([
      expect.stringContaining(`initial.${fault}`),
    ]);
  });

  test.each([
    ['type: hyperband', 'min_iter is missing. Add it, or max_iter and s.'],
    ['type: hyperband, max_iter: 27', 's is missing.'],
    ['type: hyperband, max_iter: 2, s: 1', 'max_iter must be eta or more'],
    ['type: hyperband, min_iter: 1, eta: 1', 'eta must be above 1.'],
    ['type: asha, min_iter: 5, max_iter: 5', 'max_iter must be above min_iter'],
    ['type: median, eta: 2', 'eta does not go with median (min_iter, min_trials).'],
    ['type: hyperbnad', 'type is not a known choice. Did you mean "hyperband"?'],
  ])('early_terminate: {%s}', (settings, fault) => {
    expect(faultsOf(`{method: grid, parameters: {}, early_terminate: {${settings}}}`)).toEqual([
      expect.stringContaining(`early_terminate.${fault}`),
    ]);
  });
});

describe('warnings', () => {
  const warningsOf = (method: string, parameter: string): string[] =>
    searchWarnings(specOf(`{method: ${method}, parameters: {x: {${parameter}}}}`));

  test.each([
    ['random', 'distribution: log_uniform, min: 0, max: 1', 'draws will lie between 1 and 2.718. Did you mean'],
    ['random', 'min: 0, max: 1', 'whole bounds give only 0 and 1.'],
    ['random', 'distribution: q_uniform, min: 1, max: 64, q: 8', 'can give 0, which is below min.'],
    ['random', 'distribution: q_uniform, min: 0.0, max: 0.3', 'every trial gets 0.'],
    ['grid', 'distribution: q_uniform, min: 0.1, max: 0.4, q: 0.1', 'so 0.3 is the last value.'],
  ])('%s with {%s} has one', (method, parameter, warning) => {
    expect(warningsOf(method, parameter)).toEqual([expect.stringContaining(warning)]);
  });

  test.each([
    'distribution: log_uniform, min: -9.2, max: -6.9',
    'distribution: log_uniform, min: 2, max: 5',
    'distribution: log_uniform_values, min: 1e-6, max: 0.01',
    'distribution: q_uniform, min: 0, max: 64, q: 8',
  ])('{%s} has none', (parameter) => {
    expect(warningsOf('random', parameter)).toEqual([]);
  });

  test('min_iter beside max_iter is ignored, and the bands are shown', () => {
    const stopping = '{type: hyperband, min_iter: 7, max_iter: 19, s: 2}';
    expect(searchWarnings(specOf(`{method: grid, parameters: {}, early_terminate: ${stopping}}`))).toEqual([
      'early_terminate: min_iter is ignored when max_iter is given, as in W&B, so the bands are 2, 6.',
    ]);
  });
});
