import { parseSpec } from '../../../domain/spec/index.js';
import { overridesOf } from '../../../domain/spec/step-specs.js';

const files = {
  'sweep.yaml': 'command: train\nmethod: random\nmetric: {name: loss}\nparameters: {lr: {min: 0.1, max: 1.0}}',
  'jobs/train.yaml': 'kind: job\ninputs: {lr: 0.1}\ncommand: train ${inputs.lr}',
  'eval.yaml': 'kind: eval\ninputs: {dir: .}\nmodels: ${inputs.dir}/*.pt\ncommand: score',
  'typo.yaml': 'kind: job\ncommand: test\nretires: 2',
  'loop.yaml': 'kind: campaign\nsteps: [{name: again, spec: loop.yaml}]',
};
const first = [
  '{name: tune, spec: sweep.yaml}',
  '{name: train, spec: jobs/train.yaml, inputs: {lr: tune.best.params.lr}}',
];
const parse = (steps, ...overrides) => {
  const text = ['kind: campaign', 'steps:', ...[...first, ...steps].map((step) => `  - ${step}`)].join('\n');
  return parseSpec(text, 'c.yaml', overrides, (path) => files[path]);
};

test('a step waits for those that it reads or names, but not for where the one that it follows writes', () => {
  const { spec } = parse([
    '{name: rate-all, spec: eval.yaml, set: {metric: loss}, follows: train, inputs: {dir: train.out}}',
    '{name: late, spec: eval.yaml, follows: train, if: "train.metrics.val/loss < 1"}',
    '{name: test, spec: {kind: job, command: x}, after: tune, if: "rate-all.best.value - 1 < 0"}',
  ]);
  expect(spec.steps.map(({ needs }) => needs)).toEqual([[], ['tune'], [], ['train'], ['rate-all', 'tune']]);
});

test("the steps' files are frozen in the campaign's document, and --set reaches into them by name", () => {
  const { document } = parse([], 'steps.tune.spec.run_cap=5', 'steps.1.spec.retries=2');
  expect(document.steps).toMatchObject([
    { file: 'sweep.yaml', spec: { method: 'random', run_cap: 5n } },
    { file: 'jobs/train.yaml', spec: { retries: 2n } },
  ]);
});

test('set merges maps, and what is written for a step reads as in a file of its own', () => {
  const set = '{parameters: {lr: {max: 2.0}}, env.V: 1.50, parameters.x: {values: [None, .inf]}}';
  const { spec } = parse([`{name: wide, spec: sweep.yaml, set: ${set}}`]);
  expect(overridesOf(spec.steps[2])).toEqual([
    'parameters.lr.max=2.0',
    'env.V="1.50"',
    'parameters.x={"values": ["None", .inf]}',
  ]);
});

test.each([
  ['spec: typo.yaml', /^typo.yaml:3: retires is not a known key. Did you mean "retries"\?/],
  ['spec: {kind: job, comand: x}', /^c.yaml:5: steps\[2\].spec.comand is not a known key/],
  ['spec: none.yaml', /^c.yaml:5: steps\[2\].spec names none.yaml, which is not a file/],
  ['spec: sweep.yaml, set: {run_kap: 1}', /run_kap \(from the "set" of last\) is not a known key/],
  ['spec: loop.yaml', /nests campaigns more than 4 deep/],
  ['spec: {kind: job, command: x, pin: data}', /has pin, whose lock belongs to a file/],
  ['spec: eval.yaml, after: [trian]', /steps\[2\].after names trian, which is not a step. Did you mean "train"\?/],
  ['spec: eval.yaml, follows: trian', /follows names trian, which is not a step/],
  ['spec: sweep.yaml, follows: train', /follows is for an eval or a zoo/],
  ['spec: eval.yaml, after: last', /steps form a cycle: last waits for last/],
  ['spec: eval.yaml, inputs: {dri: train.out}', /inputs.dri is not an input of the spec. Did you mean "dir"\?/],
  ['spec: eval.yaml, inputs: {dir: trian.out}', /inputs.dir names trian, which is not a step/],
  ['spec: eval.yaml, inputs: {dir: tune.best.pth}', /which no step gives. Did you mean "tune.best.path"\?/],
  ['spec: eval.yaml, inputs: {dir: tune.best.params.lrr}', /tune has no such parameter. Did you mean "lr"\?/],
  ['spec: eval.yaml, inputs: {dir: tune.out}', /tune is of kind sweep, and has no one \$\{out\}/],
  ['spec: eval.yaml, inputs: {dir: train.best.path}', /train is of kind job, and ranks nothing/],
  ['spec: eval.yaml, inputs: {dir: inputs.data}', /the campaign has no such input/],
  ['spec: eval.yaml, inputs: {dir: 3}', /inputs.dir must name a result/],
  ['spec: eval.yaml, if: "tune.best.valeu < 1"', /if names tune.best.valeu, which no step gives/],
  ['spec: eval.yaml, if: "tune.best.value <"', /^c.yaml:5: steps\[2\].if /],
])('a last step with %s is refused', (keys, message) => {
  expect(() => parse([`{name: last, ${keys}}`])).toThrow(message);
});

test('a cycle is named in full, and so is a name that is given twice', () => {
  expect(() => parse([], 'steps.tune.after=train')).toThrow('tune waits for train waits for tune');
  expect(() => parse(['{name: tune, spec: eval.yaml}'])).toThrow('is the name of an earlier step');
});

test('a sweep with a front of winners has no best to pass on', () => {
  const metrics = 'steps.tune.set={metric: null, metrics: [{name: loss}, {name: time, goal: minimize}]}';
  expect(() => parse([], metrics)).toThrow('tune has several metrics, and so no one best');
});

test("what no run may start from, in a step's spec, is the campaign's objection", () => {
  const { objection } = parse([], 'steps.tune.set.metric.name=accuracy');
  expect(objection.message).toMatch(/^sweep.yaml:3: metric has no goal/);
});

test('a second sweep is checked before the first has given it a source, a first point and a value', () => {
  const set = `{method: bayes, inputs: {fixed: 0.5}, learn_from: ["\${inputs.first}"], initial: "\${inputs.point}",
      parameters: {x: {value: "\${inputs.fixed}"}}, require: [x < 1]}`;
  const inputs = '{first: tune.dir, point: tune.best.params, fixed: tune.best.params.lr}';
  expect(parse([`{name: again, spec: sweep.yaml, set: ${set}, inputs: ${inputs}}`]).spec.steps[2].needs).toEqual([
    'tune',
  ]);
});
