import { describe, expect, test } from '@jest/globals';
import { median } from '../../../domain/math/statistics.js';
import { createSampler } from '../../../domain/search/index.js';
import { finalLossOfPruned } from '../../../domain/search/pruned.js';
import { standingsOf } from '../../../domain/search/standing/standings.js';
import { Progress } from '../../../domain/stopping/progress.js';
import { curvesForSampler } from '../../../kinds/sweep/rules/sampler-curves.js';
import { paramsOf, runTrials, specOf } from './support.js';

const best = new Progress('best');
const trial = (state, ...curve) => ({ params: {}, state, loss: Math.min(...curve), curve });

test('a stopped trial keeps the place that it held, however far the others went', () => {
  const trials = {
    fadedAway: trial('completed', 1, 1, 1, 1),
    stopped: trial('pruned', 2),
    cameFromBehind: trial('completed', 3, 2, 1, 0),
    justBegun: trial('running', 4),
    crashed: trial('failed', 0),
    silent: trial('running'),
  };
  const standings = standingsOf(
    Object.entries(trials).map(([name, trial]) => ({ trial, position: name })),
    best,
  );
  const order = ['cameFromBehind', 'stopped', 'fadedAway', 'justBegun', 'crashed'];
  expect(standings.map(({ position }) => position)).toEqual(order);
  expect(standings[1].doubt).toBeGreaterThan(standings[0].doubt);
});

test('a pruned trial is credited with what completed ones went on to gain, up to the best', () => {
  const finalLoss = finalLossOfPruned(
    [trial('completed', 5, 3, 1), trial('completed', 9, 7, 5), trial('pruned', 0)],
    best,
  );
  expect([finalLoss(6, [6]), finalLoss(4, [6, 4]), finalLoss(2, [2]), finalLoss(2)]).toEqual([2, 2, 1, 3]);
});

test('a sampler gets alike curves, and long ones shortened by the same factor', () => {
  const falling = (length, basis = 'train') => ({ basis, values: Float64Array.from({ length }, (_, step) => -step) });
  const curves = curvesForSampler([[falling(6400)], [falling(9, 'other'), falling(200)], []], 'best');
  expect([curves[0].length, curves[1], curves[2]]).toEqual([50, [-127, -199], undefined]);
});

describe.each([
  ['bayes', 'forecast'],
  ['bayes', 'asha'],
  ['tpe', 'asha'],
])('%s with %s, when nearly every trial stops at its first report,', (method, type) => {
  const parameters = '{x: {min: 0.0, max: 1.0}, y: {min: 0.0, max: 1.0}, kind: {values: [a, b]}}';
  const spec = specOf(`{method: ${method}, early_terminate: {type: ${type}}, parameters: ${parameters}}`);
  const distance = ({ x, y }) => Math.hypot(x - 0.7, y - 0.2);
  // The few that complete are poor, yet end far below any first report.
  const evaluate = (params) => {
    const first = 10 + distance(params);
    const { state, loss, curve } = params.y > 0.9 ? trial('completed', first, 5, 1) : trial('pruned', first);
    return { state, loss, curve };
  };
  const history = runTrials(createSampler(spec, 1), 90, evaluate);
  const distances = paramsOf(history.slice(30)).map(distance);

  test('goes where first reports are good, and keeps looking elsewhere', () => {
    // Uniform draws would put 8 of the 60 there.
    expect(distances.filter((distance) => distance < 0.2).length).toBeGreaterThan(18);
    expect(distances.filter((distance) => distance > 0.6).length).toBeGreaterThan(3);
    expect(median(distances)).toBeLessThan(0.4);
  });

  test('gives the same trials after a restart', () => {
    const restarted = history.map((_, count) =>
      createSampler(spec, 1).suggest(structuredClone(history.slice(0, count))),
    );
    expect(restarted).toEqual(paramsOf(history));
  });
});
