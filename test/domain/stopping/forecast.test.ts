import { describe, expect, test } from '@jest/globals';
import { Random } from '../../../domain/math/random.js';
import { mean, sum } from '../../../domain/math/statistics.js';
import { createStoppingRule } from '../../../domain/stopping/index.js';

const eager = { type: 'forecast' };
const patient = { type: 'forecast', grace: 0.33 };
const seeds = Array.from({ length: 5 }, (_, seed) => seed);

/** `shape` takes the share of the training that is done. */
const curveOf = (length, shape) => Array.from({ length }, (_, index) => shape((index + 1) / length));
const settling = (end) => (done) => end + Math.exp(-6 * done);

/** Four trials at a time report in turn. Gives what each got to report. */
function replay(settings, curves, summary = 'best') {
  const rule = createStoppingRule(settings, summary);
  const trials = curves.map((whole) => ({ whole, curve: [] }));
  const [running, finished] = [trials.slice(0, 4), []];
  for (let next = 4; running.length > 0;) {
    const trial = running.shift();
    trial.curve.push(trial.whole[trial.curve.length]);
    const others = trials.slice(0, next).flatMap((other) => (other === trial ? [] : [other.curve]));
    const isDone = trial.curve.length === trial.whole.length;
    if (isDone) finished.push(trial.curve);
    if (!isDone && !rule.judge(trial.curve, others, { finished, running: running.map(({ curve }) => curve) }))
      running.push(trial);
    else if (next < trials.length) running.push(trials[next++]);
  }
  return trials.map(({ curve }) => curve);
}

/** Hides the winner among 19 others, and says whether it finished and what share of all reports were made. */
function race(settings, seed, winner, other, summary = 'best') {
  const random = new Random(seed);
  const place = Math.floor(20 * random.uniform());
  const curves = Array.from({ length: 20 }, (_, index) => (index === place ? winner(random) : other(random)));
  const cut = replay(settings, curves, summary);
  const reports = (all) => sum(all.map(({ length }) => length));
  return { finished: cut[place].length === curves[place].length, spent: reports(cut) / reports(curves) };
}

const plain = (length) => (random) => curveOf(length, settling(0.3 + 2 * random.uniform()));
const noisy = (make, size) => (random) => make(random).map((loss) => loss + size * random.normal());

const warmingUp = (end) => (done) => (done < 0.25 ? 3 : end + (3 - end) * Math.exp(-8 * (done - 0.25)));
const slowStarters = [
  ['after a flat warm-up', () => curveOf(30, warmingUp(0)), plain(30)],
  ['when it takes off late', () => curveOf(30, (done) => 3 / (1 + Math.exp(12 * (done - 0.6)))), plain(30)],
  ['when it is slow and steady', () => curveOf(30, (done) => 4 * (1 - done)), plain(30)],
  ['when every batch reports, with noise', noisy(() => curveOf(200, settling(0)), 0.1), noisy(plain(200), 0.1)],
];

describe('with a grace, the winner finishes and time is saved', () => {
  test.each(slowStarters)('%s', (_, winner, other) => {
    const races = seeds.map((seed) => race(patient, seed, winner, other));
    expect(races.filter(({ finished }) => !finished)).toEqual([]);
    expect(mean(races.map(({ spent }) => spent))).toBeLessThan(0.75);
  });

  test.each([2.3, 2.31])('on a plateau of %d, where the best so far warmed up at 2.3', (plateau) => {
    const rule = createStoppingRule(patient);
    for (const end of [0.10577, 0.11335, 0.1, 1.7]) {
      const best = [...Array(12).fill(2.3), ...Array(12).fill(end)];
      expect(rule.judge(Array(8).fill(plateau), [best], { finished: [best], running: [] })).toBeUndefined();
    }
  });

  test('when the last value counts, and the others do better on the way but overfit', () => {
    const overfitting = (random) => {
      const end = 1 + random.uniform();
      return curveOf(30, (done) => 8 * end * (done - 0.6) ** 2);
    };
    const winner = () => curveOf(30, settling(0.8));
    expect(seeds.filter((seed) => !race(patient, seed, winner, overfitting, 'last').finished)).toEqual([]);
    expect(seeds.filter((seed) => !race(patient, seed, winner, overfitting, 'best').finished)).not.toEqual([]);
  });

  test('nothing stops until a trial has finished, nor one that outlasts those that have', () => {
    const rule = createStoppingRule(patient);
    const [bad, good] = [Array(8).fill(9), Array(12).fill(1)];
    const judge = (finished) => rule.judge(bad, [good], { finished, running: [good] });
    expect([judge([]), judge([[1, 1]])]).toEqual([undefined, undefined]);
    expect(judge([good])).toEqual({ band: 8, value: 9, threshold: 1 });
  });
});

describe('with no grace', () => {
  test.each([30, 200])('the winner finishes for a third of the reports, of %d a training', (length) => {
    const races = seeds.map((seed) => race(eager, seed, () => curveOf(length, settling(0)), plain(length)));
    expect(races.filter(({ finished, spent }) => !finished || spent > 1 / 3)).toEqual([]);
  });

  /** The winner comes 60th, when the first trainings have finished. */
  const laterRace = (seed, winner, other) => {
    const random = new Random(seed);
    const curves = Array.from({ length: 80 }, (_, index) => (index === 60 ? winner(random) : other(random)));
    const cut = replay(eager, curves);
    return {
      finished: cut[60].length === curves[60].length,
      spent: mean(cut.map(({ length }) => length)) / curves[0].length,
    };
  };

  test.each(slowStarters)('a later winner finishes for a third of the reports, %s', (_, winner, other) => {
    const races = seeds.map((seed) => laterRace(seed, winner, other));
    expect(races.filter(({ finished, spent }) => !finished || spent > 1 / 3)).toEqual([]);
  });

  test('where every trial warms up, all are waited for', () => {
    const other = (random) => curveOf(30, warmingUp(0.3 + 2 * random.uniform()));
    const [winner, others] = [noisy(() => curveOf(30, warmingUp(0)), 0.005), noisy(other, 0.005)];
    expect(seeds.filter((seed) => !laterRace(seed, winner, others).finished)).toEqual([]);
  });

  test('trials that never learn are not all waited for', () => {
    const curves = Array.from({ length: 200 }, (_, index) =>
      curveOf(30, index % 2 ? () => 4 + index / 1000 : settling(1 + index / 100)),
    );
    const dead = replay(eager, curves).filter((_, index) => index % 2);
    expect(mean(dead.map(({ length }) => length))).toBeLessThan(3);
  });

  const rule = createStoppingRule(eager);
  const leader = curveOf(32, settling(1));
  const judge = (curve, others = [leader]) => rule.judge(curve, others, { finished: others.slice(0, 1), running: [] });

  test('a trial that is behind goes on if it is closing in, and stops once it has levelled off', () => {
    expect(judge([4, 3, 2.5, 2])).toBeUndefined();
    expect(judge([1.6, 1.5, 1.5, 1.5])).toBeDefined();
  });

  test('once a slow starter leads, others as slow go on', () => {
    const others = [[2, 2], [2.1], [2.2], [2.3], Array(10).fill(3)];
    expect(judge([4], [leader, ...others])).toMatchObject({ band: 1, value: 4 });
    expect(judge([4], [curveOf(32, (done) => 5 - 5 * done), ...others])).toBeUndefined();
  });

  test('where a training is thousands of reports, the first few decide nothing', () => {
    const long = [curveOf(10_000, settling(1)), Array(3000).fill(8)];
    expect(judge(Array(100).fill(9), long)).toBeUndefined();
    expect(judge(Array(128).fill(9), long)).toMatchObject({ band: 128 });
  });

  test('a trial that crashed sets no bar', () => {
    const crashed = [5, 0];
    expect(rule.judge([4, 3, 3, 3], [crashed], { finished: [], running: [] })).toBeUndefined();
  });

  test('a trial that has only reported NaN stops, and one that has recovered goes on', () => {
    expect(judge([Infinity, Infinity])).toMatchObject({ value: Infinity });
    expect(judge([Infinity, 5])).toBeUndefined();
  });
});

test.each([eager, patient])('%j never stops a trial that has made its last report', (settings) => {
  const rule = createStoppingRule(settings);
  expect(rule.judge([9], [[1], [2]], { finished: [], running: [[1], [2]] })).toBeUndefined();
  expect(rule.judge([9], [[1], [2]], { finished: [[1], [2]], running: [] })).toBeUndefined();
  expect(rule.judge([9, 9, 9], [[1, 1, 1]], { finished: [[1, 1, 1]], running: [] })).toBeUndefined();
});
