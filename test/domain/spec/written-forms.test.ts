import fc from 'fast-check';
import { stringify } from 'yaml';
import { UserError } from '../../../domain/errors.js';
import { formatPythonJson } from '../../../domain/json.js';
import { readDocument } from '../../../domain/spec/document.js';
import { checkSpec } from '../../../domain/spec/index.js';
import { jobKeys } from '../../../domain/spec/job-settings.js';
import { wordsInShell } from '../../support/shell.js';
import { anyText, check, checkBriefly, madeOf, sample } from '../../support/values.js';

test('a command in one string is split as a real shell splits it', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      'a',
      'é',
      '-x=1',
      ' ',
      ' ',
      '\t',
      '\u00a0',
      '\\\n',
      ...[...' \'"\\$;a'].map((letter) => `\\${letter}`),
    ),
    madeOf(...' "\\\n$;a').map((text) => `'${text}'`),
    madeOf(..." '\n;a", '\\\\', '\\"', '\\$', '\\`', '\\a', '\\\n').map((text) => `"${text}"`),
  );
  const lines = sample(fc.array(piece), 300).map((pieces) => `run ${pieces.join('')}`);
  const ours = lines.map((line) => [line, jobKeys.command.parse(line)]);
  expect(ours).toEqual(wordsInShell(lines).map((words, index) => [lines[index], words]));
});

test('any string is a command, or is refused with a remedy', () => {
  check(madeOf(...'a $\'"\\\n;'), (line) => {
    const { error } = jobKeys.command.safeParse(line);
    expect(error?.issues[0].message ?? 'Close it').toMatch(/Close it|quote the character|Remove it/);
  });
});

test('a reserve is the same as a percentage, as a share and as a duration', () => {
  const secondsOf = (reserve) =>
    checkSpec(
      { kind: 'probe-train', command: 'true', budget: '1000s', probe: {}, train: {}, schedule: { reserve } },
      'spec',
    ).schedule.reserveSeconds;
  checkBriefly(fc.integer({ min: 1, max: 999 }), (seconds) => {
    for (const form of [`${seconds / 10}%`, ` ${seconds / 10} %`, seconds / 1000, `${seconds}s`])
      expect(secondsOf(form)).toBeCloseTo(seconds, 9);
    expect(() => secondsOf(BigInt(seconds))).toThrow(UserError);
  });
});

const documentOf = (float, text) =>
  fc.letrec((tie) => ({
    map: fc.dictionary(fc.oneof(text, fc.constant('<<')), tie('value'), { maxKeys: 3, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(fc.constant(null), fc.boolean(), fc.bigInt(), float, text),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('map'),
    ),
  })).map;

test('a document reads back from JSON', () => {
  check(documentOf(fc.double({ noNaN: true, noDefaultInfinity: true }), anyText), (document) => {
    expect(readDocument(formatPythonJson(document), 'spec').value).toEqual(document);
  });
});

test('a document reads back from YAML, with either line ending', () => {
  const float = fc.double().filter((value) => !Number.isInteger(value));
  const text = fc.oneof(anyText, fc.constantFrom('yes', 'None', '010', '1_000', '1e-5', 'a: b'));
  check(documentOf(float, text), fc.constantFrom('\n', '\r\n'), (document, ending) => {
    const written = stringify(document, {
      defaultStringType: 'QUOTE_DOUBLE',
      defaultKeyType: 'QUOTE_DOUBLE',
      lineWidth: 0,
      doubleQuotedAsJSON: true,
    });
    expect(readDocument(written.replaceAll('\n', ending), 'spec').value).toEqual(document);
  });
});
