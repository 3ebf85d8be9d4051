import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { reproducedDir, reproduction } from '../../dashboard/reproduce.js';
import { recordValues } from '../../kinds/sweep/values.js';
import { createRun, draftRun } from '../../store/create-run.js';
import { Home } from '../../store/home.js';
import { loadSpec } from '../../store/spec-file.js';
import { gridOf, useLab } from '../support/lab.js';

const lab = useLab();

/** Returns a function that pastes the command for a sweep's one trial into a shell, and gives what it printed. */
async function commandFor(spec, keys, files) {
  const project = lab.project({ ...gridOf(1), ...spec }, files);
  const file = loadSpec(project.spec);
  const run = await createRun(new Home(lab.home), draftRun(file, project.name), file);
  await recordValues(run, [{ key: 'trial-0001', params: { n: 1n }, point: 1, repeat: 0 }]);
  const input = await reproduction(run, keys);
  const env = { PATH: `${project.dir}/bin:${process.env.PATH}`, SECRET: 'hush' };
  return { run, input, paste: () => execa('sh', { input, env, reject: false }) };
}

test('stages run in turn on one new folder, with any text intact, and an earlier try is kept', async () => {
  const text = `it's $(false)\nEND\n"`;
  const stages = [
    { name: 'a', command: ['sh', '-c', 'cat; printf %s "$TEXT$1" >>"$0/f"', '${trial_dir}', '${envvar:SECRET}'] },
    { name: 'b', command: ['sh', '-c', 'cat "$0/f"; printf %s "$WANDB_RUN_ID"', '${trial_dir}'] },
  ];
  const { run, input, paste } = await commandFor({ stages, env: { TEXT: text } }, ['trial-0001/a', 'trial-0001/b']);
  expect(input).not.toContain('hush');
  for (let tries = 0; tries < 2; tries++) expect(await paste()).toMatchObject({ exitCode: 0, stdout: `${text}hush` });
  expect(readdirSync(run.path('reproduced'))).toHaveLength(2);
  expect(readdirSync(run.jobPath('trial-0001'))).toEqual(['trial.json']);
});

test('a line of setup that fails ends it, with that status', async () => {
  const stages = ['a', 'b'].map((name) => ({ name, command: ['echo', 'ran', '${args}'] }));
  const { paste } = await commandFor({ stages, setup: 'sh -c "exit 4"\ntrue' }, ['trial-0001/a', 'trial-0001/b']);
  expect(await paste()).toMatchObject({ exitCode: 4, stdout: expect.not.stringContaining('ran') });
});

test('a trial with a container runs in it', async () => {
  const apptainer = '#!/bin/sh\nuntil [ "$1" = /bin/sh ]; do IMAGE=${1##*/}; shift; done\nIMAGE=$IMAGE exec "$@"';
  const spec = { container: 'image.sif', command: ['sh', '-c', 'echo "$IMAGE $1" >"$0/f"', '${out}', '${args}'] };
  const { run, paste } = await commandFor(spec, ['trial-0001'], { 'bin/apptainer': apptainer, 'image.sif': '' });
  await paste();
  expect(readFileSync(join(reproducedDir(run, 'trial-0001'), 'out/f'), 'utf8')).toBe('image.sif --n=1\n');
});
