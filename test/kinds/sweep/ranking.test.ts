import fc from 'fast-check';
import { trialKey } from '../../../domain/jobs/keys.js';
import { rankPoints } from '../../../kinds/sweep/rules/ranking.js';
import { bestOf, tallyOf } from '../../../kinds/sweep/rules/tally.js';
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
