import fc from 'fast-check';
import { parseSpec } from '../../../domain/spec/index.js';
import { SpecError } from '../../../domain/spec/problems.js';
import { decodeText } from '../../../store/encoding.js';
import { anyText, check } from '../../support/values.js';

const clean = `program: train.py
method: random
run_cap: 1000
metric: {name: précision, goal: minimize}
timeout: 5400s
resources: {memory: 16GB}
parameters:
  lr: {min: 0.0001, max: 1.0}
  decay: {min: 0.0001, max: 1.0}
  flag: {values: [true, false, null]}
`;
const specOf = (text, ...overrides) => parseSpec(text, 'spec.yaml', overrides).spec;
const jobOf = (text, ...overrides) => specOf(`kind: job\n${text}`, ...overrides).job;

describe('a spec as people save it is the same as a clean one', () => {
  test.each([
    ['a byte-order mark', Buffer.from(`\ufeff${clean}`)],
    ['CRLF', Buffer.from(clean.replaceAll('\n', '\r\n'))],
    ['old Mac line ends', Buffer.from(clean.replaceAll('\n', '\r'))],
    ['UTF-16 LE', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    ['UTF-16 with no mark', Buffer.from(clean, 'utf16le')],
    ['no-break spaces', Buffer.from(clean.replace(/^ {2}/gm, '\u00a0\u00a0').replace('method: ', 'method:\u00a0'))],
    ['Latin-1', Buffer.from(clean, 'latin1')],
    ['document markers and an empty key', Buffer.from(`---\n${clean}early_terminate:\n...\n`)],
    ['a second document that is empty', Buffer.from(`${clean}---\n`)],
    [
      "keys for W&B's server",
      Buffer.from(`${clean}name: x\ncontroller: {type: cloud}\napiVersion: 1\nkind: sweep\nscheduler: {job: j}\n`),
    ],
  ])('%s', (_, bytes) => {
    expect(specOf(decodeText(bytes))).toEqual(specOf(clean));
  });

  test.each([
    ['minimize', 'Minimize'],
    ['min: 0.0001, max: 1.0', 'min: "1e-4", max: "1.0"'],
    ['0.0001', '1e-4'],
    ['true, false, null', 'True, False, ~'],
    ['true, false, null', 'yes, no, ~'],
    ['run_cap: 1000', 'run_cap: 1_000'],
    ['run_cap: 1000', "run_cap: '1000'"],
    ['5400s', '90m'],
    ['5400s', '1:30:00'],
    ['5400s', '1h 30min'],
    ['5400s', '0-01:30:00'],
    ['16GB', '16G'],
    ['16GB', '16Gi'],
    ['16GB', '16384 MiB'],
    [
      'lr: {min: 0.0001, max: 1.0}\n  decay: {min: 0.0001, max: 1.0}',
      'lr: &range {min: 0.0001, max: 1.0}\n  decay: *range',
    ],
    [
      'lr: {min: 0.0001, max: 1.0}\n  decay: {min: 0.0001, max: 1.0}',
      'lr: &range {min: 0.0001, max: 1.0}\n  decay: {max: 1.0, <<: [*range, {min: 0.5, max: 9.0}]}',
    ],
  ])('%s as %s', (from, to) => {
    expect(specOf(clean.replace(from, to))).toEqual(specOf(clean));
  });
});

test.each([
  ['run_cap', 'runcap', 'spec.yaml:3: runcap is not a known key. Did you mean "run_cap"?'],
  ['minimize', 'minimise', 'spec.yaml:4: metric.goal is not a known choice. Did you mean "minimize"?'],
  ['name: précision, ', '', 'spec.yaml:4: metric.name is missing. Add it.'],
  ['5400s', '90', 'spec.yaml:5: timeout has no unit'],
  ['5400s', '1:30', 'may mean hours:minutes or minutes:seconds'],
  ['5400s', '1h foo', 'is not a duration'],
  ['16GB', '16000', 'resources.memory has no unit'],
  ['1000', '0100', 'spec.yaml:3: run_cap starts with a zero, which PyYAML reads as octal'],
  ['1000', '"1,000"', 'has a comma, which may mark decimals or thousands'],
  ['  decay', '\tdecay', 'spec.yaml:9: the spec is indented with a tab'],
  ['decay', 'lr', 'spec.yaml:9: parameters.lr is given twice'],
  [
    'program: train.py',
    'command: [python, ${args}]',
    'spec.yaml:1: the spec has a macro inside [ ] or { }. Put it in quotes.',
  ],
  [
    'program: train.py',
    'command:\n  - a\n  - ${params.decey}',
    'spec.yaml:3: command[1] uses the unknown macro ${params.decey}. Did you mean ${params.decay}?',
  ],
  ['program: train.py', 'command: echo ${HOME}', 'Write $${ for a literal ${'],
  ['program: train.py', 'command: sh -c "x ${args}"', 'stands for several arguments'],
  ['program: train.py', 'command: a && b', 'no shell runs it'],
  ['program: train.py', 'job: entity/project/job:v1', "spec.yaml:1: job lives on W&B's server"],
  ['program: train.py', 'kind: swep', 'kind is not known. Did you mean "sweep"?'],
  [
    'program: train.py',
    'stages: [{name: a, command: a}, {name: a, command: b}]',
    'stages[1].name is the name of an earlier stage',
  ],
  ['program: train.py', 'stages: [{name: a, command: "a ${item}"}]', 'uses the unknown macro ${item}'],
  ['program: train.py', 'program: a\noutputs: ../x', 'spec.yaml:2: outputs[0] must be a relative path'],
  ['program: train.py', 'program: a\nenv: {A-B: 1}', 'env.A-B is not a variable name'],
  [
    'random\nrun_cap: 1000\nmetric: {name: précision, goal: minimize}',
    'bayes',
    'metric is missing, and method bayes needs it',
  ],
])('%s written as %j is refused', (from, to, message) => {
  expect(() => specOf(clean.replace(from, () => to))).toThrow(message);
});

test('a spec past the limits on nesting and aliases is refused', () => {
  const laughs = Array.from(
    { length: 12 },
    (_, level) => `x-${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
  );
  expect(() => specOf(['x-0: &a0 x', ...laughs].join('\n'))).toThrow('expands to more than 200000 values');
  expect(() => specOf('notes: &loop [*loop]')).toThrow('nests more than 64 deep');
  expect(() => specOf(`notes: ${'['.repeat(100_000)}${']'.repeat(100_000)}`)).toThrow('nests more than 64 deep');
});

test('whatever is typed into a spec, it is read or refused as a spec error', () => {
  check(fc.nat(clean.length), fc.nat(8), anyText, (at, cut, text) => {
    try {
      expect(specOf(clean.slice(0, at) + text + clean.slice(at + cut)).kind).toBe('sweep');
    } catch (error) {
      expect(error).toBeInstanceOf(SpecError);
    }
  });
});

test('commands and variables are the text that was typed', () => {
  expect(jobOf('command: [true, 1.50, 1e-4, off, 007]\nenv: {A: 0.10, B: no, C: }')).toMatchObject({
    command: ['true', '1.50', '1e-4', 'off', '007'],
    env: { A: '0.10', B: 'no', C: '' },
  });
  expect(jobOf(`command: |\n  a "b c" \\\n    'd|e' f\\ g`).command).toEqual(['a', 'b c', 'd|e', 'f g']);
});

test('a stage takes the defaults that it does not replace', () => {
  const { stages } = specOf(
    `${clean}env: {A: a}\nretries: 2\nstages: [{name: one, retries: 0, env: {B: b}, resources: {cpus: 2}}]`,
  );
  expect(stages[0].job).toMatchObject({
    retries: 0,
    timeout: 5400,
    env: { A: 'a', B: 'b' },
    resources: { cpus: 2, memory: 16_384 },
  });
});

test("--set reaches dotted names and list items, and W&B's num_workers is the concurrency", () => {
  const text = clean.replaceAll('lr:', 'model.lr:');
  expect(specOf(text, 'parameters.model.lr.max=2.0')).toEqual(specOf(text.replace('max: 1.0', 'max: 2.0')));
  expect(jobOf('command: [a, b]', 'command.1=1.50', 'env.X=off')).toMatchObject({
    command: ['a', '1.50'],
    env: { X: 'off' },
  });
  expect(specOf(clean, 'scheduler.num_workers=3').concurrency).toBe(3);
  expect(() => specOf(clean, '__proto__.x=1')).toThrow('write it as key=value');
});

test('--set adds to a key that is written in short, and null removes a parameter', () => {
  expect(specOf(clean, 'budget=4h', 'budget.job_hours=2').limits).toMatchObject({ seconds: 14_400, jobHours: 2 });
  expect(specOf(clean, 'parameters.extra={value: 1}', 'parameters.extra=null')).toEqual(specOf(clean));
});
