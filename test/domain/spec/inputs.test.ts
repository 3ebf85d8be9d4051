import fc from 'fast-check';
import picomatch from 'picomatch';
import { expandCommand, expandWord } from '../../../domain/jobs/macros.js';
import { parseSpec } from '../../../domain/spec/index.js';

const parse = (text, ...overrides) => parseSpec(text, 'spec.yaml', overrides).spec;
const argv = ({ job }) => expandCommand(job.command, { params: {}, named: {} }).map((word) => word.join(''));

test('inputs have defaults, take --set, and print as Python prints them', () => {
  const spec = `
    kind: job
    inputs: {lr: 1e-5, epochs: 3, decay: 1.0, warm: true, tag: ~, net: {depth: 2}, flags: [--a=1, b c]}
    command: train --lr=\${inputs.lr} \${inputs.epochs} \${inputs.decay} \${inputs.warm} \${inputs.tag} \${inputs.net.depth}
      \${inputs.net} \${inputs.flags} $\${inputs.lr}
    env: {LR: "\${inputs.lr}"}
    cwd: run-\${inputs.epochs}`;
  const rest = ['1.0', 'True', 'None', '2', '{"depth": 2}', '--a=1', 'b c', '${inputs.lr}'];
  expect(argv(parse(spec))).toEqual(['train', '--lr=1e-05', '3', ...rest]);
  expect(parse(spec, 'inputs.lr=0.5', 'inputs.epochs=7').job).toMatchObject({ env: { LR: '0.5' }, cwd: 'run-7' });
});

test("a parameter's value keeps the input's type", () => {
  const { search } = parse(`
    command: train
    method: grid
    inputs: {n: 3, x: 3.0, layers: [8, 4]}
    parameters:
      n: {value: "\${inputs.n}"}
      env: {value: "\${inputs.x}"}
      layers: {value: "\${inputs.layers}"}
      name: {value: "run-\${inputs.n}"}`);
  const plain = parse(`
    command: train
    method: grid
    parameters: {n: {value: 3}, env: {value: 3.0}, layers: {value: [8, 4]}, name: {value: run-3}}`);
  expect(search).toEqual(plain.search);
});

test('any text stays one argument, and is never read as a macro', () => {
  const text = fc.array(fc.constantFrom('${', '$${', 'out}', '${inputs.x}', '$&', ' ', "'", '"', ';', '\n', 'é'));
  fc.assert(
    fc.property(text, (pieces) => {
      const x = pieces.join('');
      const spec = parse(
        JSON.stringify({ kind: 'job', inputs: { x }, command: 'run ${inputs.x}', env: { X: '${inputs.x}' } }),
      );
      expect(argv(spec)).toEqual(['run', x]);
      expect(expandWord(spec.job.env.X, { params: {}, named: {} }).join('')).toBe(x);
    }),
    { seed: 1 },
  );
});

test("a folder's name is no pattern in models", () => {
  const dir = '/data/run [1] (a|b) {x,y}';
  const spec = parse(JSON.stringify({ kind: 'eval', inputs: { dir }, command: 'x', models: '${inputs.dir}/*.pt' }));
  const matches = picomatch(spec.models.patterns[0]);
  expect([matches(`${dir}/a.pt`), matches('/data/run 1 a x/a.pt')]).toEqual([true, false]);
});

test.each([
  ['command: run ${inputs.lrr}', [], /spec.yaml:3: command\[1\] uses \$\{inputs.lrr\}.* Did you mean "lr"\?/],
  ['command: run ${inputs.lr}', ['inputs.lrr=1'], /inputs.lrr \(from --set\) is not an input.* Did you mean "lr"\?/],
  ['command: run\nsetup: echo ${inputs.lr}', [], /spec.yaml:4: setup uses an input, which works only in command/],
])('%j with %j is refused', (lines, overrides, message) => {
  expect(() => parse(`kind: job\ninputs: {lr: 1}\n${lines}`, ...overrides)).toThrow(message);
});
