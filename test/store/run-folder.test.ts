import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { checkSpec } from '../../domain/spec/index.js';
import { RunFolder } from '../../store/run-folder.js';
import { formatRecord, formatVersion } from '../../store/run-record.js';
import { loadSpec } from '../../store/spec-file.js';
import { root } from '../support/lab.js';
import { useScratch } from '../support/scratch.js';
import { anyText, anyValue, checkBriefly } from '../support/values.js';

const dir = useScratch()();
const runName = fc.stringMatching(/^[\w][\wé.+=@-]{0,79}$/);
const record = fc.record({
  format: fc.constant(formatVersion),
  id: runName,
  name: runName,
  specPath: anyText,
  overrides: fc.array(anyText),
  seed: fc.nat(),
  concurrency: fc.nat(),
  revision: fc.integer({ min: 1 }),
  rehash: fc.boolean(),
  document: anyValue.map((launch) => ({
    program: 'a.py',
    method: 'grid',
    parameters: { a: { values: [1n, 1] } },
    launch,
  })),
});

const format = (record) => formatRecord(record, checkSpec(record.document, 'spec'));

function open(text) {
  writeFileSync(join(dir, 'run.json'), text);
  return RunFolder.open(dir);
}

test("a run's record reads back, with its spec's ints as ints and floats as floats", () => {
  checkBriefly(record, (written) => expect(open(format(written)).record).toEqual(written));
});

test('a record that is cut short is reported as damaged', () => {
  checkBriefly(record, fc.nat(), (written, cut) => {
    const text = format(written).trimEnd();
    expect(() => open(text.slice(0, cut % text.length))).toThrow('is damaged');
  });
});

test.each(globSync('{examples,cli/starters}/*/*.yaml', { cwd: root, ignore: ['**/config.yaml'] }))(
  'the spec %s is frozen with its defaults, and is not worked out again from what was written',
  (path) => {
    const { spec } = loadSpec(join(root, path));
    const [written] = fc.sample(record, { seed: 1, numRuns: 1 });
    expect(open(formatRecord(written, spec)).spec).toEqual(spec);
  },
);
