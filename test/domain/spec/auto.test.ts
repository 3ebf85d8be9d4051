import { expect, test } from '@jest/globals';
import { checkSpec } from '../../../domain/spec/index.js';
import { fromYaml } from '../search/support.js';

const sweep = fromYaml('{command: train, method: auto, metric: {name: loss}, parameters: {x: {min: 0.0, max: 1.0}}}');
const eager = { type: 'forecast' };
const patient = (grace) => ({ type: 'forecast', grace });

test.each([
  ['', 'bayes', eager],
  ['budget: 4h', 'bayes', eager],
  ['budget: 4h, run_cap: 5000', 'bayes', eager],
  ['run_cap: 12', 'bayes', patient(0.33)],
  ['run_cap: 12, budget: 4h', 'bayes', patient(0.33)],
  ['run_cap: 100, budget: 4h', 'bayes', patient(0.1)],
  ['run_cap: 100', 'bayes', patient(0.1)],
  ['run_cap: 5000', 'tpe', patient(0.002)],
  ['parameters: {x: {min: 1, max: 40}}', 'bayes', patient(0.25)],
  ['early_terminate: {type: median}', 'bayes', { type: 'median' }],
  ['repeats: 3', 'bayes', undefined],
  ['constraints: [memory < 4]', 'bayes', undefined],
])('auto with {%s} is %s and %j', (keys, method, stopping) => {
  const { search } = checkSpec({ ...sweep, ...fromYaml(`{${keys}}`) }, 'sweep.yaml');
  expect([search.method, search.early_terminate]).toEqual([method, stopping]);
});

test('auto needs a metric', () => {
  const { command, method, parameters } = sweep;
  expect(() => checkSpec({ command, method, parameters }, 'sweep.yaml')).toThrow(/method auto needs it/);
});
