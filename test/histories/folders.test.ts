import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import { useLab } from '../support/lab.js';
import { here, restore } from './restore.js';

const records = globSync('format-*/*.folder.json', { cwd: here });
const lab = useLab();

test('each spec has a folder on record, in the first format that had its kind', () => {
  const names = globSync('specs/*.yaml', { cwd: here }).map((path) => basename(path, '.yaml'));
  const recordOf = (name) => `format-${name.endsWith('campaign') ? 2 : 1}/${name}.folder.json`;
  expect(records).toEqual(expect.arrayContaining(names.map(recordOf)));
});

test.each(records)('%s gives the results that it gave when it was made', async (record) => {
  const { dir, results, state = 'completed' } = restore(lab, record);
  const [status, exported] = await Promise.all([lab.json('status', dir), lab.json('export', dir)]);
  expect(status).toMatchObject({ state });
  expect(exported).toMatchObject(results);
});
