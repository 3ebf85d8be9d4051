import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beginLaunch, prepare } from '../../../activities/jobs/prepare.js';
import { draftRun } from '../../../store/create-run.js';
import { loadSpec } from '../../../store/spec-file.js';
import { useScratch } from '../../support/scratch.js';
import { anyFileName, anyText, sample } from '../../support/values.js';

const scratch = useScratch();
const literal = (text) => text.split('${').join('$${');
// No spec can write a $ straight before a literal ${.
const texts = fc.array(
  anyText.filter((text) => !text.includes('$${')),
  { minLength: 25, maxLength: 25 },
);
const cases = sample(fc.tuple(anyFileName, texts), 3).map(([name, words]) => [`${name} '"$(x)\n\\`, words]);

test.each(cases)('words, variables and paths reach the command unchanged (%#)', async (name, words) => {
  const dir = join(scratch(), name);
  const script = `printf '%s\\0' "$PWD" "$LONGHAUL_OUT" ${words.map((_, index) => `"$V${index}"`).join(' ')} "$@" >seen`;
  const command = ['sh', '-c', script, 'sh', '${out}', ...words.map(literal)];
  const env = Object.fromEntries(words.map((word, index) => [`V${index}`, literal(word)]));
  mkdirSync(dir);
  writeFileSync(join(dir, 'spec.json'), JSON.stringify({ kind: 'job', command, env }));
  const run = draftRun(loadSpec(join(dir, 'spec.json')), 'name');
  const files = run.attempt({ key: 'job', attempt: 1 });
  await prepare(run, files, await beginLaunch(run, 'python3'));

  execFileSync('/bin/sh', [files.script, 'run'], { stdio: 'ignore' });
  expect(readFileSync(join(dir, 'seen'), 'utf8').split('\0')).toEqual([
    run.specDir,
    files.out,
    ...words,
    files.out,
    ...words,
    '',
  ]);
  expect(files.note('argv').slice(5)).toEqual(words);
  expect(files.exitRecord().code).toBe(0);
});
