import { execaSync } from 'execa';
import { expandCommand, showWord } from '../../../domain/jobs/macros.js';
import { quoteWord } from '../../../domain/jobs/shell.js';
import { anyText, sample } from '../../support/values.js';

const params = { on: true, off: false, none: null, lr: 1e-5, list: [1n, 2n], group: { a: { b: 1 } }, text: 'a b' };
const expand = (command, given = params) =>
  expandCommand(command, { params: given, named: { out: '/out' } }).map((word) =>
    showWord(word, 'python', { SET: 'x' }),
  );
const hydra = ['on=True', 'off=False', 'none=null', 'lr=1e-05', 'list=[1, 2]', 'group.a.b=1.0', 'text=a b'];
const flags = ['--none=None', '--lr=1e-05', '--list=[1, 2]', "--group={'a': {'b': 1.0}}", '--text=a b'];

test.each([
  ['${args}', ['--on=True', '--off=False', ...flags]],
  ['${args_no_boolean_flags}', ['--on', ...flags]],
  ['${args_no_equals}', ['--on', 'True', '--off', 'False', ...flags.flatMap((flag) => flag.split('='))]],
  ['${args_no_hyphens}', hydra],
  ['${args_append_hydra}', hydra.map((pair) => `+${pair}`)],
  ['${args_override_hydra}', hydra.map((pair) => `++${pair}`)],
  [
    '${args_json}',
    [
      '{"on": true, "off": false, "none": null, "lr": 1e-05, "list": [1, 2], "group": {"a": {"b": 1.0}}, "text": "a b"}',
    ],
  ],
  ['${env} ${interpreter}', ['/usr/bin/env python']],
  ['${envvar:SET}/${envvar:UNSET}', ['x/${envvar:UNSET}']],
  ['${out}/${params.group.a.b}-$${out}', ['/out/1.0-${out}']],
])('%s', (macro, argv) => {
  expect(expand([macro])).toEqual(argv);
});

test('a parameter that is left out takes its flag with it', () => {
  expect(expand(['a', '--momentum=${params.momentum}', 'm is ${params.momentum}'], {})).toEqual(['a', 'm is ']);
});

test('any value reaches a command byte for byte, and is never expanded again', () => {
  const texts = sample(anyText, 500);
  const words = texts.flatMap((text) => expandCommand(['${params.text}'], { params: { text }, named: {} }));
  const { stdout } = execaSync('sh', {
    input: `printf '%s\\0' ${words.map(quoteWord).join(' ')}`,
    stripFinalNewline: false,
  });
  expect(stdout.split('\0').slice(0, -1)).toEqual(texts);
});
