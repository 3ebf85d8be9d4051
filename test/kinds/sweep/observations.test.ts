import { observationsOf } from '../../../kinds/sweep/rules/observations.js';

const metric = { name: 'score', goal: 'maximize', summary: 'best', impute: 'worst' };
const observe = (results, more = {}, repeats = 1) =>
  observationsOf(
    results.map((result, index) => ({ params: {}, point: Math.floor(index / repeats) + 1, result })),
    { metric: { ...metric, ...more } },
  ).map(({ state, loss }) => `${state} ${loss ?? ''}`.trim());
const crashed = { state: 'failed', value: 5, stat: { last: 2, min: 1, max: 5 } };

test('a sampler sees losses, divergence as failure, and a lost node as no fault of the values', () => {
  const results = [
    { state: 'completed', value: 3 },
    { state: 'completed', value: NaN },
    { state: 'pruned', value: 1 },
    crashed,
    { ...crashed, blameless: true },
    { state: 'cancelled' },
    undefined,
  ];
  expect(observe(results)).toEqual(['completed -3', 'failed', 'pruned -1', 'failed', 'lost', 'lost', 'running']);
});

test('impute scores a failed trial by its own reports, and never by a zero that it did not report', () => {
  expect(observe([crashed, { state: 'failed' }], { impute: 'best' })).toEqual(['completed -5', 'failed']);
  expect(observe([crashed], { impute: 'latest' })).toEqual(['completed -2']);
});

test("a point's repeats count as their mean, once all are in and none has failed", () => {
  const done = (value) => ({ state: 'completed', value });
  expect(observe([done(1), done(3), done(1), undefined, done(4), crashed], {}, 2)).toEqual([
    'completed -2',
    'running',
    'failed',
  ]);
});
