import { describe, expect, test } from '@jest/globals';
import { Random } from '../../../domain/math/random.js';
import { createSampler, type Observation } from '../../../domain/search/index.js';
import type { Params } from '../../../domain/values.js';
import { completed, paramsOf, runTrials, specOf, type Outcome } from './support.js';

const square = '{x: {min: 0.0, max: 1.0}, y: {min: 0.0, max: 1.0}}';
const distance = ({ x, y }: Params): number => Math.hypot(Number(x) - 0.7, Number(y) - 0.2);
const bowl = (params: Params): Outcome => completed(distance(params) ** 2);

function sweep(method: string, parameters: string, count: number, evaluate: typeof bowl): Observation[] {
  return runTrials(createSampler(specOf(`{method: ${method}, parameters: ${parameters}}`), 1), count, evaluate);
}

const bestOf = (history: Observation[]): Params =>
  history.toSorted((one, other) => (one.loss ?? Infinity) - (other.loss ?? Infinity))[0]!.params;

describe.each([
  ['tpe', 60],
  ['bayes', 25],
])('%s, in %d trials,', (method, trials) => {
  const next = (history: readonly Observation[]): Params =>
    createSampler(specOf(`{method: ${method}, parameters: ${square}}`), 1).suggest(history)!;

  test('finds the bottom of a bowl', () => {
    expect(distance(bestOf(sweep(method, square, trials, bowl)))).toBeLessThan(0.02);
  });

  test('is not thrown by a wild loss', () => {
    const history = sweep(method, square, trials, (params) =>
      Number(params.y) > 0.75 ? completed(1e30) : bowl(params),
    );
    expect(distance(bestOf(history))).toBeLessThan(0.06);
  });

  test('closes in despite noise', () => {
    const random = new Random('noise');
    const history = sweep(method, square, trials, (params) => completed(distance(params) + 0.05 * random.normal()));
    expect(paramsOf(history).filter((params) => distance(params) < 0.15).length).toBeGreaterThan(trials / 4);
  });

  test('searches log, integer, categorical and conditional parameters', () => {
    const parameters = `{
      lr: {distribution: log_uniform_values, min: 1e-6, max: 1},
      layers: {min: 1, max: 9},
      optimizer: {values: [adam, sgd, lion]},
      momentum: {distribution: beta, a: 2, b: 2, when: {optimizer: sgd}}}`;
    const evaluate = ({ lr, layers, momentum = 2 }: Params): Outcome =>
      completed((Math.log10(Number(lr)) + 3) ** 2 / 4 + (Number(layers) - 6) ** 2 / 8 + (Number(momentum) - 0.7) ** 2);
    const best = bestOf(sweep(method, parameters, trials + 10, evaluate));
    expect(best).toMatchObject({ optimizer: 'sgd', layers: 6n });
    expect(Math.abs(Math.log10(Number(best.lr)) + 3)).toBeLessThan(0.3);
  });

  test('keeps out of where trials fail, though the loss falls towards it', () => {
    const evaluate = ({ x, y }: Params): Outcome =>
      Number(x) > 0.5 ? { state: 'failed' } : completed((Number(x) - 0.45) ** 2 + (Number(y) - 0.5) ** 2);
    const history = sweep(method, square, trials, evaluate);
    expect(history.slice(6).filter(({ state }) => state === 'failed').length).toBeLessThan(trials / 4);
    expect(bestOf(history).x).toBeGreaterThan(0.4);
  });

  test('does not blame the settings for a lost trial', () => {
    const history = sweep(method, square, 15, bowl);
    const after = (state: Observation['state'], x: number): Params =>
      next([...history, ...[0, 0.1, 0.2, 0.3, 0.4].map((y) => ({ params: { x, y }, state }))]);
    expect(after('lost', 0.6)).toEqual(after('lost', 0.1));
    expect(after('failed', 0.6)).not.toEqual(after('lost', 0.6));
  });

  test('does not chase a pruned trial, whatever its last loss', () => {
    const history = sweep(method, square, 20, bowl);
    const pruned: Observation = { params: { x: 0.05, y: 0.95 }, state: 'pruned', loss: -100 };
    expect(distance(next([...history, pruned]))).toBeLessThan(0.5);
  });

  test('steps aside for a running trial', () => {
    const history = sweep(method, square, 8, bowl);
    const running = runTrials({ suggest: next }, 12, () => ({ state: 'running' }), history).slice(8);
    const gaps = paramsOf(running).flatMap((one, index, all) =>
      all.slice(0, index).map((other) => Math.hypot(Number(one.x) - Number(other.x), Number(one.y) - Number(other.y))),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.02);
  });

  test('still aims well after thousands of trials', () => {
    const history = sweep('random', square, 3000, bowl);
    const later = runTrials({ suggest: next }, 3004, bowl, history).slice(3000);
    expect(Math.min(...paramsOf(later).map(distance))).toBeLessThan(0.03);
  });
});
