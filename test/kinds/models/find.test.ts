import { appendFileSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jest } from '@jest/globals';
import { findModels } from '../../../kinds/models/find.js';
import { readRoster } from '../../../kinds/models/roster.js';
import { draftRun } from '../../../store/create-run.js';
import { loadSpec } from '../../../store/spec-file.js';
import { useScratch } from '../../support/scratch.js';

const scratch = useScratch();
afterEach(() => jest.restoreAllMocks());

function modelFolder(keys) {
  const dir = scratch();
  const write = (path, text) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
    return join(dir, path);
  };
  const spec = write(
    'spec.json',
    JSON.stringify({ kind: 'eval', command: 'true', models: '*.pt', settle: 0, ...keys }),
  );
  const run = draftRun(loadSpec(spec), 'models');
  const look = async () => {
    await findModels(run);
    return readRoster(run).models.map(({ name, lost }) => (lost ? `${name} ${lost}` : name));
  };
  return { write, look };
}

test('a file that is still being written is no model until it has been unchanged for settle', async () => {
  const { write, look } = modelFolder({ settle: '1h' });
  const path = write('a.pt', 'half');
  const began = Date.now();
  const lookAfter = (minutes) => {
    jest.spyOn(Date, 'now').mockReturnValue(began + minutes * 60_000);
    return look();
  };

  expect(await lookAfter(0)).toEqual([]);
  appendFileSync(path, ' and the rest');
  expect(await lookAfter(61)).toEqual([]);
  expect(await lookAfter(120)).toEqual([]);
  expect(await lookAfter(122)).toEqual(['a']);
});

test('an old file is not waited for', async () => {
  const { write, look } = modelFolder({ settle: '1h' });
  write('a.pt', 'whole');
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 7_200_000);
  expect(await look()).toEqual(['a']);
});

test('a copy that is under way is waited for, though it has been given the time of its source', async () => {
  const { write, look } = modelFolder({ settle: '1h' });
  utimesSync(write('a.pt', 'half'), 1000, 1000);
  expect(await look()).toEqual([]);
});

test('other content at a path is another model, and the same content put back is the old one', async () => {
  const { write, look } = modelFolder();
  const path = write('a.pt', 'one');
  await look();
  utimesSync(path, 1000, 1000);
  expect(await look()).toEqual(['a']);
  write('a.pt', 'another');
  expect(await look()).toEqual(['a overwritten', expect.stringMatching(/^a@[0-9a-f]{8}$/)]);
  rmSync(path);
  expect((await look())[1]).toMatch(/ deleted$/);
  write('a.pt', 'one');
  expect((await look())[0]).toBe('a');
});

test.each([
  [{}, ['m10.pt', 'm9.pt', 'm9.5.pt'], ['m9', 'm9.5', 'm10']],
  [{ number: 'step(\\d+)' }, ['a-step20.pt', 'b-step3.pt'], ['b-step3', 'a-step20']],
  [{ models: 'step-*/model.pt' }, ['step-10/model.pt', 'step-2/model.pt'], ['step-2', 'step-10']],
])('with %j, %j are found oldest first', async (keys, files, names) => {
  const { write, look } = modelFolder(keys);
  for (const file of files) write(file, file);
  expect(await look()).toEqual(names);
});
