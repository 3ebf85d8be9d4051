import fc from 'fast-check';
import { createSampler } from '../../../domain/search/index.js';
import { undominatedBoxes } from '../../../domain/search/pareto/boxes.js';
import { paretoFronts } from '../../../domain/search/pareto/fronts.js';
import { check } from '../../support/values.js';
import { runTrials, specOf } from './support.js';

const cube = (method, names = 'xyz') =>
  specOf(`method: ${method}\nparameters: {${[...names].map((name) => `${name}: {min: 0., max: 1.}`).join()}}`);
const scored = (...losses) => ({ state: 'completed', loss: losses[0], losses });
const triple = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 3, maxLength: 3 });

test('the fronts are those found by peeling off the undominated points, and stop at the number asked for', () => {
  const beats = (one, other) => one.every((x, axis) => x <= other[axis]) && one.some((x, axis) => x < other[axis]);
  const peel = (points) => {
    const front = points.filter((point) => !points.some((other) => beats(other, point)));
    return points.length === 0 ? [] : [front.toSorted(), ...peel(points.filter((point) => !front.includes(point)))];
  };
  const upToThree = fc.integer({ min: 1, max: 3 });
  check(fc.array(triple, { size: 'medium' }), upToThree, upToThree, (triples, count, most) => {
    const points = triples.map((all) => all.slice(0, count));
    expect(paretoFronts(points, (point) => point)).toEqual(peel(points));
    expect(paretoFronts(points, (point) => point, most)).toEqual(peel(points).slice(0, most));
  });
});

test('a place lies in exactly one box if no point dominates it, and otherwise in none', () => {
  check(fc.array(triple), triple, fc.integer({ min: 1, max: 3 }), (triples, near, count) => {
    const [points, place] = [triples.map((all) => all.slice(0, count)), near.slice(0, count).map((x) => x - 0.5)];
    const boxes = undominatedBoxes(points, Array(count).fill(4));
    const holding = boxes.filter((box) =>
      box.every(([lower, upper], axis) => lower < place[axis] && place[axis] < upper),
    );
    expect(holding.length).toBe(points.some((point) => point.every((x, axis) => x < place[axis])) ? 0 : 1);
  });
});

test.each(['auto', 'tpe'])('%s spreads its trials along a curved front, whatever the scales', (method) => {
  // The front is where y and z are 0.3, and no weighted sum finds its middle.
  const off = ({ y, z }) => (y - 0.3) ** 2 + (z - 0.3) ** 2;
  const history = runTrials(createSampler(cube(method), 1), 30, (point) =>
    scored(1e6 * point.x, 1e-3 * (1 - point.x ** 2 + 4 * off(point))),
  );
  const [front] = paretoFronts(history, ({ losses }) => losses);
  const fifths = front
    .filter(({ params }) => off(params) < 0.01)
    .map(({ params }) => Math.min(4, Math.floor(5 * params.x)));
  expect(new Set(fifths).size).toBeGreaterThanOrEqual(4);
});

test('the search finds a small feasible region, and the best point on its edge', () => {
  const violation = ({ x, y }) => Math.hypot(x - 0.8, y - 0.8) - 0.1;
  const history = runTrials(createSampler(cube('bayes'), 1), 35, (point) => ({
    state: 'completed',
    loss: point.x + point.y,
    violations: [violation(point)],
  }));
  const best = Math.min(...history.filter(({ params }) => violation(params) <= 0).map(({ loss }) => loss));
  expect(best).toBeLessThan(1.6 - 0.1 * Math.SQRT2 + 0.02);
});

test('trials that are chosen together go to different places, and a restart chooses the same', () => {
  const history = runTrials(createSampler(cube('bayes'), 1), 12, ({ x, y }) => scored(x, 1 - x + y));
  runTrials(createSampler(cube('bayes'), 1), 15, () => ({ state: 'running' }), history);
  const [one, other, third] = history
    .slice(12)
    .map(({ params }) => params.x)
    .sort();
  expect(Math.min(other - one, third - other)).toBeGreaterThan(0.03);
  expect(createSampler(cube('bayes'), 1).suggest(history.slice(0, 14))).toEqual(history[14].params);
});

test.each([
  ['one metric never varies', ({ x }) => scored(1, x)],
  ['no metric varies', () => scored(1, 1)],
  ['results are extreme', ({ x, y }) => scored(x < 0.5 ? 1e300 : x, y < 0.5 ? -1e300 : 1e-300 * y)],
  ['half of the trials fail', ({ x, y }) => (y < 0.5 ? { state: 'failed' } : scored(x, y))],
  ['a constraint is always broken alike', ({ x, y }) => ({ ...scored(x, y), violations: [1] })],
  ['there are five metrics', ({ x, y, z }) => scored(x, y, z, 1 - x, 1 - y)],
])('the search goes on when %s', (_, evaluate) => {
  const points = runTrials(createSampler(cube('bayes'), 1), 13, evaluate).map(({ params }) => Object.values(params));
  expect(new Set(points.map(String)).size).toBe(13);
  expect(points.flat().every((x) => x >= 0 && x <= 1)).toBe(true);
});

test('later in a search, every other trial moves one parameter of a point on the front far away', () => {
  const history = runTrials(createSampler(cube('sobol'), 1), 60, ({ x, y }) => scored(x + 4 * y, 1 - x + 4 * y));
  const [front] = paretoFronts(history, ({ losses }) => losses);
  for (let seed = 0; seed < 9; seed++) {
    const leap = createSampler(cube('bayes'), seed).suggest(history);
    const moves = front.map(({ params }) => [...'xyz'].filter((name) => Math.abs(params[name] - leap[name]) > 1e-9));
    const from = moves.findIndex(({ length }) => length === 1);
    const [name] = moves[from];
    expect(leap[name] < 0.5).not.toBe(front[from].params[name] < 0.5);
  }
});
