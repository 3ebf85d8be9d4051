import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import fc from 'fast-check';
import { ownCommand } from '../../cli/slurm-spec.js';
import { useScratch } from '../support/scratch.js';
import { sample } from '../support/values.js';

const scratch = useScratch();
afterEach(() => jest.restoreAllMocks());

test("a job's script is told from its arguments, though scontrol quotes neither, and gets its interpreter", async () => {
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  const job = fc.record({
    name: fc.constantFrom('run.sh', 'my run.sh', 'a  b c'),
    args: fc.array(fc.constantFrom('--lr', '1', 'data', '../../data', 'data/..', '../../other.sh'), { maxLength: 3 }),
    interpreter: fc.constantFrom([], ['/bin/bash'], ['/bin/bash', '-l'], ['/usr/bin/env', 'python3']),
    gap: fc.constantFrom(' ', '\t', '  '),
    ending: fc.constantFrom('\n', '\r\n', ' \n'),
    isRelative: fc.boolean(),
  });
  for (const { name, args, interpreter, gap, ending, isRelative } of sample(job, 60)) {
    const WorkDir = scratch();
    mkdirSync(join(WorkDir, 'data'));
    writeFileSync(join(WorkDir, 'other.sh'), '#!/bin/other\n');
    const firstLine = interpreter.length > 0 ? `#!${gap}${interpreter.join(gap)}` : '';
    writeFileSync(join(WorkDir, name), `${firstLine}${ending}#!/bin/later\n`);
    const path = isRelative ? name : join(WorkDir, name);
    expect(await ownCommand({ Command: [path, ...args].join(' '), WorkDir }, '1')).toEqual([
      ...interpreter,
      path,
      ...args,
    ]);
  }
});
