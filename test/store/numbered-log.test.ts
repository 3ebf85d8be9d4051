import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inFolders, NumberedLog } from '../../store/numbered-log.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

function counterIn(dir) {
  const restore = (numbers = []) => ({ numbers, apply: ({ next }) => numbers.push(next), toJSON: () => numbers });
  return new NumberedLog(inFolders(dir, 'counts'), restore);
}

test('racing writers each decide on all that came before, and a reader agrees with or without the snapshot', async () => {
  const dir = scratch();
  const write = async (log) => {
    for (let turn = 0; turn < 70; turn++) await log.append(({ numbers }) => ({ next: numbers.length }));
  };
  await Promise.all([dir, dir, dir].map(counterIn).map(write));

  const expected = Array.from({ length: 210 }, (_, index) => index);
  expect(counterIn(dir).state().numbers).toEqual(expected);
  rmSync(join(dir, 'cache/counts.json'));
  expect(counterIn(dir).state().numbers).toEqual(expected);
});
