import { describe, expect, test } from '@jest/globals';
import { createSampler, learnsFromResults, spaceSize, type Observation } from '../../../domain/search/index.js';
import { valueKey } from '../../../domain/search/space/value-key.js';
import type { SearchSpec } from '../../../domain/spec/search.js';
import type { Params } from '../../../domain/values.js';
import { completed, paramsOf, runTrials, specOf, type Outcome } from './support.js';

const parameters = `
  parameters:
    depth: {min: 1, max: 6}
    width: {distribution: q_uniform, min: 16, max: 128, q: 16}
    optimizer: {values: [adam, sgd]}
    momentum: {values: [0.0, 0.5, 0.9], when: {optimizer: sgd}}
    data: {parameters: {name: {value: digits}, crop: {values: [true, false]}}}`;

const lossOf = ({ depth, width }: Params): number => (Number(depth) - 3) ** 2 + Number(width) / 100;

/** Every state turns up, and depends on the params alone. */
function eventful(params: Params): Outcome {
  if (params.depth === 6n) return { state: 'failed' };
  if (params.width === 32n) return { state: params.depth === 1n ? 'lost' : 'running' };
  return { state: params.depth === 5n ? 'pruned' : 'completed', loss: lossOf(params) };
}

const distinct = (history: Observation[]): number => new Set(paramsOf(history).map(valueKey)).size;

describe.each(['grid', 'grid\n  shuffle: true', 'random', 'sobol', 'tpe', 'bayes'])('method: %s', (method) => {
  const specWith = (keys: string): SearchSpec => specOf(`\n  method: ${method}\n  ${keys.trim()}`);
  const spec = specWith(parameters);
  const history = runTrials(createSampler(spec, 1), 18, eventful);

  test('every value is one that its parameter can take, of the right type', () => {
    expect(history).toHaveLength(18);
    for (const params of paramsOf(history)) {
      expect(params).toEqual({
        data: { crop: expect.any(Boolean), name: 'digits' },
        depth: expect.any(BigInt),
        optimizer: expect.stringMatching(/^(adam|sgd)$/),
        width: expect.any(BigInt),
        ...(params.optimizer === 'sgd' && { momentum: expect.any(Number) }),
      });
      expect([1n, 2n, 3n, 4n, 5n, 6n]).toContain(params.depth);
      expect([16n, 32n, 48n, 64n, 80n, 96n, 112n, 128n]).toContain(params.width);
    }
  });

  test('a restart before any trial changes nothing', () => {
    const restarted = history.map((_, count) =>
      createSampler(spec, 1).suggest(structuredClone(history.slice(0, count))),
    );
    expect(restarted).toEqual(paramsOf(history));
  });

  test('one sampler gives the same answer when asked again, or about an earlier history', () => {
    const sampler = createSampler(spec, 1);
    const counts = [15, 15, 3, 16];
    const answers = counts.map((count) => sampler.suggest(history.slice(0, count)));
    expect(answers).toEqual(counts.map((count) => history[count]!.params));
  });

  test('another seed gives other trials, except in a plain grid', () => {
    const other = paramsOf(runTrials(createSampler(spec, 2), 6, eventful));
    expect(valueKey(other) === valueKey(paramsOf(history.slice(0, 6)))).toBe(method === 'grid');
  });

  test('losses steer it only if it says that it learns from them', () => {
    const [minimised, maximised] = [1, -1].map((sign) =>
      valueKey(paramsOf(runTrials(createSampler(spec, 1), 13, (params) => completed(sign * lossOf(params))))),
    );
    expect(minimised !== maximised).toBe(learnsFromResults(spec));
  });

  test('trials that run at once all differ', () => {
    expect(distinct(runTrials(createSampler(spec, 1), 26, () => ({ state: 'running' }), [...history]))).toBe(26);
  });

  test('initial points come first, are filled in, and are not repeated', () => {
    const small = specWith(`
  initial: [{a: 3, b: y}, {a: 3.0, b: y}, {a: 1}]
  parameters: {a: {min: 1, max: 3}, b: {values: [x, y]}}`);
    const trials = runTrials(createSampler(small, 1), 100);
    expect(paramsOf(trials).slice(0, 2)).toEqual([
      { a: 3n, b: 'y' },
      { a: 1n, b: expect.any(String) },
    ]);
    expect([trials.length, distinct(trials)]).toEqual([6, 6]);
  });

  test('a finite space is used up with no repeat, and then it ends', () => {
    const small = specWith(
      `parameters: {depth: {min: 1, max: 6}, width: {values: [16, 32, 64], when: {depth: [2, 3, 5]}}}`,
    );
    const trials = runTrials(createSampler(small, 1), 100, (params) => eventful({ width: 0n, ...params }));
    expect([trials.length, distinct(trials), spaceSize(small)]).toEqual([12, 12, 12n]);
  });

  test('a space with one point gives one trial', () => {
    expect(paramsOf(runTrials(createSampler(specWith('parameters: {a: {value: 1}}'), 1), 5))).toEqual([{ a: 1n }]);
  });

  test('points added from outside the space do no harm', () => {
    const added = [{ depth: 1000n }, { optimizer: 'lion' }, { width: 'wide' }, { data: null }].map((change) => ({
      params: { ...history[0]!.params, ...change },
      ...completed(-1),
    }));
    const next = createSampler(spec, 1).suggest([...history, ...added]);
    expect(distinct([...history, { params: next!, state: 'running' }])).toBe(19);
    expect(next!.depth).toBeLessThanOrEqual(6n);
  });

  test.each<[string, (index: number) => Outcome]>([
    ['all failed', () => ({ state: 'failed' })],
    ['all pruned', (index) => ({ state: 'pruned', loss: index })],
    ['all equal', () => completed(1)],
    ['all but one equal', (index) => completed(index === 4 ? 0 : 1)],
    ['as far apart as floats go', (index) => completed([-1.7e308, 1.7e308, 0][index % 3]!)],
    ['as close as floats go', (index) => completed(index === 4 ? 5e-324 : 0)],
  ])('it carries on when results are %s', (_, outcomeOf) => {
    let index = 0;
    expect(distinct(runTrials(createSampler(spec, 1), 13, () => outcomeOf(index++)))).toBe(13);
  });
});
