import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../activities/programs.js';
import { standIn } from '../support/programs.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

test('a missing folder, a file in place of one and a file that cannot be run hold no program', () => {
  const dir = scratch();
  writeFileSync(join(dir, 'sbatch'), '');
  expect(findProgram('sbatch', `${dir}/gone:${dir}/sbatch:${dir}`)).toBeUndefined();
});

test('a folder that cannot be looked into is a fault, unless another has the program', () => {
  const [broken, good] = [join(scratch(), 'loop'), scratch()];
  symlinkSync(broken, broken);
  expect(() => findProgram('sbatch', `${broken}:${good}`)).toThrow(broken);
  standIn(good, 'sbatch', '');
  expect(findProgram('sbatch', `${broken}:${good}`)).toBe(join(good, 'sbatch'));
});
