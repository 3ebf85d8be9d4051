import { expect, test } from '@jest/globals';
import { Random } from '../../../../domain/math/random.js';
import { median } from '../../../../domain/math/statistics.js';
import { metricOf } from '../../../../domain/search/gp/kernel.js';
import { posteriorOf } from '../../../../domain/search/gp/posterior.js';
import { fitLosses, warpedMisfit } from '../../../../domain/search/gp/regression.js';
import { Sites } from '../../../../domain/search/gp/sites.js';
import { logChanceOfSuccess } from '../../../../domain/search/gp/success.js';
import { lossWarp } from '../../../../domain/search/gp/warp.js';
import { Space, type Position } from '../../../../domain/search/space/space.js';
import { specOf } from '../support.js';

const space = new Space(
  specOf(`
    method: bayes
    parameters: {a: {min: 0.0, max: 1.0}, b: {values: [on, off]}, c: {min: 0.0, max: 1.0, when: {b: on}}}`),
);
const metric = metricOf(space);
const positions = Array.from({ length: 40 }, (_, index) => space.snap(new Random(index).uniforms(3)));
const sites = new Sites(metric, positions);
const losses = positions.map(([a = 0]) => Math.sin(6 * a));

test("the likelihood's gradient matches finite differences", () => {
  const settings = [0.4, -3, 0.2, -0.3, -0.5, -1, 0.1, -0.6];
  const at = (point: number[]) => warpedMisfit(sites, lossWarp(losses), point)!;
  const differences = settings.map(
    (value, index) =>
      (at(settings.with(index, value + 1e-5)).value - at(settings.with(index, value - 1e-5)).value) / 2e-5,
  );
  expect(at(settings).gradient).toEqual(differences.map((slope) => expect.closeTo(slope, 3)));
});

test('a fit tells noisy losses from exact ones', () => {
  const random = new Random('noise');
  const noisy = (): number[] => losses.map((loss) => loss + 0.3 * random.normal());
  const estimates = Array.from({ length: 7 }, () => fitLosses(sites, noisy()).noise);
  expect(fitLosses(sites, losses).noise).toBeLessThan(0.001);
  // The noise is about 0.15 of the losses' variance.
  expect(median(estimates)).toBeCloseTo(0.15, 0.8);
});

test('a fit learns which parameters do nothing', () => {
  const { kernel, noise, values } = fitLosses(sites, losses);
  const posterior = posteriorOf(sites, kernel, { values, noises: values.map(() => noise) });
  const { mean, deviation } = posterior([positions[0]![0]!, 0.25, 0.99]);
  expect(mean).toBeCloseTo(values[0]!, 1);
  expect(deviation).toBeLessThan(0.05);
});

test('the chance of success drops at an edge, but is even when failures are random', () => {
  const chanceWhen = (fails: (position: Position, index: number) => boolean): number[] => {
    const results = positions
      .filter((position, index) => !fails(position, index))
      .map((position) => ({ position, loss: 0 }));
    const logChance = logChanceOfSuccess(metric, { results, failures: positions.filter(fails), running: [] });
    return [0.1, 0.45, 0.75, 0.95].map((a) => Math.exp(logChance([a, 0.25, 0.5])));
  };
  expect(chanceWhen(([a = 0]) => a > 0.6)).toEqual([1, 1, 0, 0].map((chance) => expect.closeTo(chance, 0.5)));
  expect(Math.min(...chanceWhen((_, index) => index % 5 === 0))).toBeGreaterThan(0.4);
});
