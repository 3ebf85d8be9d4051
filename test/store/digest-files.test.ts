import { mkdirSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digestFiles } from '../../store/digests/digest-files.js';
import { hashText } from '../../store/digests/hash.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

test('a folder covers hidden files and what its links lead to, and a link back up is no trap', async () => {
  const dir = scratch();
  mkdirSync(join(dir, 'data/inner'), { recursive: true });
  mkdirSync(join(dir, 'data/paper.draft'));
  for (const path of ['data/.hidden', 'data/inner/a', 'data/paper.draft/b', 'outside'])
    writeFileSync(join(dir, path), path);
  symlinkSync('../outside', join(dir, 'data/link'));
  symlinkSync('..', join(dir, 'data/inner/loop'));
  symlinkSync('itself', join(dir, 'data/itself'));
  expect(Object.fromEntries(await digestFiles(dir, ['./data/']))).toEqual({
    'data/.hidden': hashText('data/.hidden'),
    'data/inner/a': hashText('data/inner/a'),
    'data/paper.draft/b': hashText('data/paper.draft/b'),
    'data/link': hashText('outside'),
  });
});

test('an unchanged file is not read again, but an edit that keeps its size and time is seen', async () => {
  const dir = scratch();
  const path = join(dir, 'a');
  writeFileSync(path, 'one');
  utimesSync(path, 1000, 1000);
  await sleep(statSync(path).ctimeMs % 1000 === 0 ? 2100 : 50);
  const known = {};
  await digestFiles(dir, ['a'], { known });
  known[path].digest = 'remembered';
  expect((await digestFiles(dir, ['a'], { known })).get('a')).toBe('remembered');

  writeFileSync(path, 'two');
  utimesSync(path, 1000, 1000);
  expect((await digestFiles(dir, ['a'], { known })).get('a')).toBe(hashText('two'));
});
