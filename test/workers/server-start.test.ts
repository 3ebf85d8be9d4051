import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findTemporal } from '../../workers/service/temporal-program.js';
import { useLab } from '../support/lab.js';
import { standIn } from '../support/programs.js';
import { useScratch } from '../support/scratch.js';

const [lab, scratch] = [useLab(), useScratch()];

async function upAfterCrashes(crashes) {
  const folder = scratch();
  const starts = join(folder, 'starts');
  const crash = `echo >>${starts}; [ $(wc -l <${starts}) -gt ${crashes} ] || { echo 'panic: no luck'; exit 2; }`;
  standIn(folder, 'temporal', `if [ "$1" = server ]; then ${crash}; fi; exec ${await findTemporal(() => {})} "$@"`);
  const { exitCode, stderr } = await lab.cli(['up'], { env: { PATH: `${folder}:${lab.env.PATH}` } });
  return { exitCode, stderr, starts: readFileSync(starts, 'utf8').length };
}

test('a server that always crashes as it starts is tried three times, and its last words are shown', async () => {
  expect(await upAfterCrashes(99)).toMatchObject({ stderr: expect.stringContaining('panic: no luck'), starts: 3 });
});

test('one that crashes twice comes up', async () => {
  expect(await upAfterCrashes(2)).toMatchObject({ exitCode: 0, starts: 3 });
});
