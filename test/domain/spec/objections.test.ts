import { parseSpec } from '../../../domain/spec/index.js';

const objectionTo = (metric, parameter = 'values: [1]') =>
  parseSpec(`{program: a.py, method: random, metric: {${metric}}, parameters: {x: {${parameter}}}}`, 'a.yaml').objection
    ?.message;

test.each(['val_accuracy', 'eval/f1', 'valAcc', 'mAP50', 'top1', 'rollout/ep_rew_mean', 'BLEU'])(
  '%s needs a goal',
  (name) => {
    expect(objectionTo(`name: ${name}`)).toContain('Add goal: maximize');
    expect(objectionTo(`name: ${name}, goal: minimize`)).toBeUndefined();
  },
);

test.each(['loss', 'dice_loss', 'top1_error', 'brier_score', 'perplexity', 'accumulated'])('%s needs none', (name) => {
  expect(objectionTo(`name: ${name}`)).toBeUndefined();
});

test.each([
  ['log_uniform, min: 1e-5, max: 0.1', 'log_uniform_values'],
  ['q_log_uniform, min: 32, max: 256', 'q_log_uniform_values'],
])('the bounds of %s can only be values', (distribution, remedy) => {
  expect(objectionTo('name: loss', `distribution: ${distribution}`)).toContain(`Write distribution: ${remedy}.`);
});

test.each(['min: -9.2, max: -6.9', 'min: 2, max: 5', 'min: 0, max: 1'])('%s may be exponents', (bounds) => {
  expect(objectionTo('name: loss', `distribution: log_uniform, ${bounds}`)).toBeUndefined();
});
