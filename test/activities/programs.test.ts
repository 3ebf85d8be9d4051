import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, lookForProgram } from '../../activities/programs.js';
import { standIn } from '../support/programs.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

test('a missing folder, a file in place of one and a file that cannot be run hold no program', () => {
  const dir = scratch();
  writeFileSync(join(dir, 'sbatch'), '');
  expect(lookForProgram('sbatch', `${dir}/gone:${dir}/sbatch:${dir}`)).toEqual({});
});

test('a folder that cannot be looked into is passed over, and reported if no other has the program', () => {
  const [broken, good] = [join(scratch(), 'loop'), scratch()];
  symlinkSync(broken, broken);
  expect(findProgram('sbatch', `${broken}:${good}`)).toBeUndefined();
  expect(lookForProgram('sbatch', `${broken}:${good}`).fault.message).toContain(broken);
  standIn(good, 'sbatch', '');
  expect(findProgram('sbatch', `${broken}:${good}`)).toBe(join(good, 'sbatch'));
});
