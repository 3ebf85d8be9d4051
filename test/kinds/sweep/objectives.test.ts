import { parseSpec } from '../../../domain/spec/index.js';
import { observationsOf } from '../../../kinds/sweep/rules/observations.js';
import { measuresOf } from '../../../kinds/sweep/rules/stage-metrics.js';

const parse = (keys) =>
  parseSpec(`command: "true"\nmethod: auto\nparameters: {batch: {values: [8]}}\n${keys}`, 'spec.yaml');
const two = 'metrics: [{name: f1, goal: maximize}, {name: latency}]';

/** The best f1 came in the middle of the training, and latency was measured after it. */
const training = {
  metrics: {
    f1: { last: 0.7, min: 0.1, max: 0.9 },
    'val/recall': { last: 0.6, min: 0.5, max: 1 },
    'val/loss': { last: 3 },
    'train/loss': { last: 1 },
    'memory gb': { last: 30, min: 10, max: 50 },
    latency: { last: 12, min: 11, max: 14 },
  },
  reading: { isExact: true, step: 2, atBest: { f1: 0.9, 'val/recall': 0.8, 'memory gb': 20 } },
};
const judged = (keys, ...later) => measuresOf([training, ...later], parse(keys).spec, { batch: 8n });
const constrained = (...texts) => judged(`metric: {name: f1, goal: maximize}\nconstraints: ${JSON.stringify(texts)}`);

test("a trial's values are those of one model, unless a metric has a summary of its own", () => {
  const recall = (summary) => `metrics: [{name: f1, goal: maximize}, {name: val/recall, goal: maximize${summary}}]`;
  expect(judged(two).values).toEqual({ f1: 0.9, latency: 12 });
  expect(
    ['', ', summary: best', ', summary: last'].map((summary) => judged(recall(summary)).values['val/recall']),
  ).toEqual([0.8, 1, 0.6]);
  expect(judged(recall(''), { metrics: { 'val/recall': { last: 0.75 } } }).values['val/recall']).toBe(0.75);
});

test('a constraint reads results at the scoring step, their extremes, and parameters', () => {
  const { violations, warnings } = constrained(
    'memory_gb <= 40',
    'memory_gb.max <= 40',
    'val/loss < 1',
    'latency / batch < 1',
    'recall > 0.8',
  );
  expect(violations).toEqual([-20, 10, 2, 0.5, Number.EPSILON]);
  expect(warnings).toEqual(['recall is read from val/recall, the only series whose name ends so.']);
});

test.each([
  ['memroy <= 40', { missing: 'memroy' }],
  ['loss < 2', { ambiguity: 'loss could be val/loss or train/loss. Write the one that you mean' }],
  ['latency / (batch - 8) < 1', { flaw: expect.stringContaining('divides by zero') }],
])('a constraint that cannot be judged is never taken as kept: %s', (text, gap) => {
  expect(constrained(text)).toMatchObject({ gap, violations: undefined });
});

test('a sampler is told the mean losses of repeats, and their worst violations', () => {
  const trial = (f1, latency, by) => ({
    params: {},
    point: 1,
    result: { state: 'completed', value: f1, values: { f1, latency }, violations: [by] },
  });
  expect(observationsOf([trial(1, 10, -3), trial(3, 20, 2)], parse(two).spec)).toMatchObject([
    { state: 'completed', loss: -2, losses: [-2, 15], violations: [2] },
  ]);
});

test.each([
  [`${two}\nmetric: {name: loss}`, 'metrics is in place of metric'],
  [`${two}\nearly_terminate: {type: asha}`, 'early_terminate judges by one metric'],
  ['metrics: [{name: loss, target: 1}, {name: size}]', 'metrics[0].target would end the search'],
  ['metrics: [{name: val_loss}, {name: val/loss}]', 'metrics[1].name is in the list twice'],
  [`${two}\nconstraints: ["1 < 2"]`, 'constraints[0] names no result'],
  [`${two}\nconstraints: [memory]`, 'constraints[0] is no condition on memory'],
  [`${two}\nconstraints: ["2 < size < -1"]`, 'constraints[0] leaves no value that size may have'],
  [`${two}\nconstraints: ["size < 1", "a < size", "size >= 1"]`, 'constraints[2] leaves no value that size may have'],
])('%j is refused', (keys, message) => {
  expect(() => parse(keys)).toThrow(message);
});

test('narrow constraints are not taken for contradictions', () => {
  const narrow = ['1 < a < 1.0000001', 'b == -3', 'c * c == 2', 'd < -5 or d > 5', 'd > 0'];
  expect(parse(`${two}\nconstraints: ${JSON.stringify(narrow)}`).spec.constraints).toEqual(narrow);
});

test("each of several metrics needs a goal if its name says so, and W&B's custom method is told to use auto", () => {
  expect(parse('metrics: [{name: loss}, {name: accuracy}]').objection.message).toMatch(/metrics\[1\] has no goal/);
  const custom = `program: t.py\nmethod: custom\n${two}\nscheduler: {job: optuna}\nparameters: {a: {value: 1}}`;
  expect(() => parseSpec(custom, 'sweep.yaml')).toThrow(/^sweep.yaml:2: method is custom[^\n]* Use auto[^\n]*$/);
});
