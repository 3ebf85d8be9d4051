import { expandCommand } from '../../../domain/jobs/macros.js';
import { parseSpec } from '../../../domain/spec/index.js';

const specOf = (text) => parseSpec(`method: grid\nprogram: a.py\n${text}`, 'spec.yaml').spec;
const withX = (text) => `parameters: {x: {value: 1}}\n${text}`;

test.each([
  [
    'parameters: {x: {values: [(2, 7), (3, 8)]}}',
    /spec.yaml:3: parameters.x.values has \( \) around a comma.*\[2, 7\]/,
  ],
  ['parameters: {x: {value: (2, 7)}}', 'where YAML cuts it in two'],
  [withX('command: [a, --betas=(0.9, 0.99)]'), 'where YAML cuts it in two'],
  [
    withX("metrics_pattern: '(?P<bleu>[0-9'"),
    /spec.yaml:4: metrics_pattern\[0\] is not a regular expression \(missing closing/,
  ],
  [withX("metrics_pattern: ['(?P<a>1)', 'BLEU (1)']"), 'metrics_pattern[1] has no named group'],
  [withX('metrics_from: /shared/metrics.csv'), 'must be a path within ${out}'],
  [withX('metrics_from: ${spec_dir}/logs/*.csv'), "each would read the others' numbers"],
  [withX('metrics_from: ${trial}/m.csv'), 'uses the unknown macro ${trial}'],
  [withX('cwd: ${args}'), 'stands for several arguments'],
])('%j is refused', (text, message) => {
  expect(() => specOf(text)).toThrow(message);
});

test('brackets that YAML does not cut are left alone', () => {
  const { search, jobs } = specOf(
    "command: [find, (, -name, x, )]\nparameters:\n  x:\n    values:\n    - (2, 7)\n    - 'a (b'",
  );
  expect([jobs[0].command.length, search.parameters.x.distribution.values]).toEqual([5, ['(2, 7)', 'a (b']]);
});

test('None is text among values, and still unsets a setting', () => {
  const spec = specOf('run_cap: None\nparameters: {x: {values: [None, null]}}\ninitial: [{x: None}]');
  expect(spec).toMatchObject({ runCap: undefined, search: { initial: [{ x: 'None' }] } });
  expect(spec.search.parameters.x.distribution.values).toEqual(['None', null]);
});

test("Hydra's own macros pass through, around ours", () => {
  const { command } = specOf(withX("command: [a, 'dir=${out}/${now:%H}/${oc.env:A,${seed}}/${hydra.job.name}']"))
    .jobs[0];
  const [, word] = expandCommand(command, { params: {}, named: { out: '/o', seed: '0' } });
  expect(word.join('')).toBe('dir=/o/${now:%H}/${oc.env:A,0}/${hydra.job.name}');
});

test("${args_nargs} gives a list's items as arguments of their own", () => {
  const words = expandCommand(['${args_nargs}'], { params: { widths: [64n, 32n], name: 'a b' }, named: {} });
  expect(words.flat()).toEqual(['--widths', '64', '32', '--name', 'a b']);
});
