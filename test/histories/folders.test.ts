import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { formatVersion } from '../../store/run-folder.js';
import { root, useLab } from '../support/lab.js';

const here = join(root, 'test/histories');
const records = globSync('format-*/*.folder.json', { cwd: here });
const lab = useLab();

/** Puts a recorded run's folder back beside its spec. */
function restore(record) {
  const project = lab.project('');
  cpSync(join(here, 'specs'), project.dir, { recursive: true });
  const name = /([\w-]+)\.folder/.exec(record)[1];
  const { files, results } = JSON.parse(readFileSync(join(here, record), 'utf8').replaceAll('/project', project.dir));
  for (const [path, text] of Object.entries(files)) project.write(join('runs', name, path), text);
  return { spec: join(project.dir, `${name}.yaml`), dir: join(project.dir, 'runs', name), results };
}

test('every format has a folder of each kind on record', () => {
  expect(records).toHaveLength(formatVersion * 5);
});

test.each(records)('%s gives the results that it gave when it was made', async (record) => {
  const { dir, results } = restore(record);
  expect(await lab.json('status', dir)).toMatchObject({ state: 'completed' });
  expect(await lab.json('export', dir)).toMatchObject(results);
});

test("a sweep in the first format goes on under today's code, and keeps what it had finished", async () => {
  const { spec, results } = restore('format-1/sweep.folder.json');
  await lab.json('run', spec, '--name', 'sweep');
  await lab.json('retry', 'sweep');
  await lab.json('wait', 'sweep');
  const [first, second, third] = await lab.json('export', 'sweep');
  expect([first, third]).toMatchObject([results[0], results[2]]);
  expect(second.reason).toMatch(/on attempt 2/);
});
