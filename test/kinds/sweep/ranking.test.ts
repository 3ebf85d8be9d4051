import fc from 'fast-check';
import { trialKey } from '../../../domain/jobs/keys.js';
import { rankPoints } from '../../../kinds/sweep/rules/ranking.js';
import { bestOf, reasonToHalt, tallyOf } from '../../../kinds/sweep/rules/tally.js';
import { check } from '../../support/values.js';

const trialsOf = (results, repeats) =>
  results.map((result, index) => ({ key: trialKey(index + 1), point: Math.floor(index / repeats) + 1, result }));
const done = (value) => ({ state: 'completed', value, endedAt: 1 });

test('a point that lacks a seed ranks behind every whole one', () => {
  const results = [done(0), { state: 'failed' }, done(1), done(NaN), done(0), done(10), done(2), done(2)];
  expect(rankPoints(trialsOf(results, 2), { goal: 'minimize', repeats: 2 }).map(({ score }) => score)).toEqual([
    { trial: 'trial-0007', value: 2, n: 2 },
    { trial: 'trial-0005', value: 5, n: 2 },
    { trial: 'trial-0001', value: 0, n: 1 },
    { trial: 'trial-0003', value: 1, n: 1 },
  ]);
});

test("the workflow's tally names the same best, in whatever order the trials end", () => {
  const result = fc.record({
    state: fc.constantFrom('completed', 'completed', 'failed', 'pruned'),
    value: fc.constantFrom(0, 6, 12, 18, NaN),
    endedAt: fc.nat(),
  });
  const results = fc.array(fc.option(result, { nil: undefined }));
  check(results, fc.integer({ min: 1, max: 3 }), fc.constantFrom('minimize', 'maximize'), (results, repeats, goal) => {
    const [trials, rules] = [trialsOf(results, repeats), { metric: { goal, repeats }, maxInitialFailures: 0 }];
    expect(bestOf(tallyOf(trials, rules), rules)).toEqual(rankPoints(trials, rules.metric)[0]?.score);
  });
});

test.each([
  ['has new seeds, their means choose', 'minimize', [done(7)], 'trial-0004'],
  ['has only failed with them, it loses', 'minimize', [{ state: 'failed', endedAt: 1 }], 'trial-0004'],
  ['has not had its turn, it wins', 'minimize', [{ state: 'cancelled', endedAt: 1 }], 'trial-0001'],
  ['is another by a new goal, it wins', 'maximize', [done(7)], 'trial-0003'],
])("if the search's best point %s", (_, goal, [ofFirst], winner) => {
  const trials = trialsOf([done(1), done(2), done(9), done(3), ofFirst], 1);
  Object.assign(trials[3], { point: 2, confirms: true });
  Object.assign(trials[4], { point: 1, confirms: true });
  const rules = { metric: { goal, seeds: 1 }, maxInitialFailures: 0 };
  const named = [rankPoints(trials, rules.metric)[0].score, bestOf(tallyOf(trials, rules), rules)];
  expect(named.map(({ trial }) => trial)).toEqual([winner, winner]);
});

const metrics = [
  { name: 'accuracy', goal: 'maximize' },
  { name: 'latency', goal: 'minimize' },
];
const both = (accuracy, latency, more) => ({ ...done(accuracy), values: { accuracy, latency }, ...more });
const bestTrials = (results, ranking) =>
  rankPoints(trialsOf(results, ranking.repeats ?? 1), ranking).flatMap(({ score, isBest }) => (isBest ? score : []));

test('with repeats, the front is of the means of whole points', () => {
  const results = [both(9, 1), both(1, 9), both(6, 4), both(6, 4), both(2, 1), both(4, 1), both(10, 0), both(10, NaN)];
  expect(bestTrials(results, { goal: 'maximize', metrics, repeats: 2 })).toEqual([
    { trial: 'trial-0003', value: 6, values: { accuracy: 6, latency: 4 }, n: 2 },
    { trial: 'trial-0005', value: 3, values: { accuracy: 3, latency: 1 }, n: 2 },
  ]);
});

test('the front is every feasible point that no other feasible one beats, and the tally names its first', () => {
  const small = fc.integer({ min: 0, max: 4 });
  const result = fc.tuple(small, small, small, fc.constantFrom(-1, 0, 1), fc.nat());
  check(fc.array(result, { maxLength: 30 }), fc.constantFrom(2, 3), (rows, count) => {
    const all = ['a', 'b', 'c'].slice(0, count).map((name) => ({ name, goal: 'minimize' }));
    const rules = { metric: { goal: 'minimize', metrics: all }, maxInitialFailures: 0 };
    const results = rows.map(([a, b, c, by, endedAt]) => ({
      ...done(a),
      values: { a, b, c },
      violations: [by],
      endedAt,
    }));
    const feasible = results.filter(({ violations }) => violations[0] <= 0);
    const beats = (one, other) =>
      all.every(({ name }) => one.values[name] <= other.values[name]) &&
      all.some(({ name }) => one.values[name] < other.values[name]);
    const front = feasible.filter((one) => !feasible.some((other) => beats(other, one)));
    const found = bestTrials(results, rules.metric);
    expect(found.map(({ trial }) => trial).sort()).toEqual(front.map((one) => trialKey(results.indexOf(one) + 1)));
    expect(bestOf(tallyOf(trialsOf(results, 1), rules), rules)).toEqual(found[0]);
  });
});

test('a point is neither best nor at the target if any of its seeds breaks a constraint', () => {
  const rules = { metric: { goal: 'minimize', target: 1, repeats: 2 }, maxInitialFailures: 0 };
  const trials = trialsOf([{ ...done(0), violations: [0.5] }, { ...done(0), violations: [-9] }, done(3), done(5)], 2);
  const tally = tallyOf(trials, rules);
  expect([bestOf(tally, rules).value, reasonToHalt(tally, rules)]).toEqual([4, undefined]);
  expect(rankPoints(trials, rules.metric)).toHaveLength(1);
});
