import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInOrder, recordOnce } from '../../store/files.js';
import { Journal } from '../../store/journal.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();

test('all who race to record a fact get the same one, and leave nothing else behind', async () => {
  const dir = join(scratch(), 'new/folder');
  const facts = await Promise.all(
    Array.from({ length: 20 }, (_, writer) => recordOnce(join(dir, 'fact.json'), { writer })),
  );
  expect(new Set(facts.map(({ writer }) => writer)).size).toBe(1);
  expect(readdirSync(dir)).toEqual(['fact.json']);
});

test('facts in order stop at the first that exists', async () => {
  const dir = scratch();
  await recordOnce(join(dir, '2'), 'earlier');
  expect(await createInOrder(['1', '2', '3'].map((name) => ({ path: join(dir, name), text: name })))).toBe(1);
  expect(readdirSync(dir)).toEqual(['1', '2']);
});

test('racing writers of a journal lose no event, and a request that comes twice counts once', async () => {
  const dir = scratch();
  await Promise.all(
    [1, 2, 3, 1, 2, 3].map((trials) => new Journal(dir).append({ type: 'extend', trials }, `request-${trials}`)),
  );
  expect(
    new Journal(dir)
      .events()
      .map(({ trials }) => trials)
      .sort(),
  ).toEqual([1, 2, 3]);
  expect(await new Journal(dir).append({ type: 'resume' })).toBe(false);
  await new Journal(dir).appendAfter(2, { type: 'end', state: 'completed' });
  expect(new Journal(dir).controls()).toMatchObject({ phase: 'running', revision: 3 });
});
