import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, isRunning, root, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();

const withAnotherStep = (code) =>
  code.replace(/const opened = (await open\(.*\));/, (line, step) => `${step}; ${line}`);

/** Another version of Longhaul, installed beside this one. */
function install(version, changeWorkflows) {
  const dir = join(lab.dir, version);
  cpSync(join(root, 'dist'), join(dir, 'dist'), { recursive: true });
  for (const name of ['node_modules', 'package.json']) symlinkSync(join(root, name), join(dir, name));
  const bundle = join(dir, 'dist/workflow-bundle.js');
  writeFileSync(bundle, changeWorkflows(readFileSync(bundle, 'utf8')));
  writeFileSync(join(dir, 'dist/build-id'), version);
  return (...args) =>
    execa(process.execPath, [join(dir, 'dist/cli/main.js'), ...args], {
      reject: false,
      extendEnv: false,
      env: lab.env,
    });
}

test('up swaps in code that replays the open runs, and refuses code that does not until it is told to restart them', async () => {
  const compatible = install('compatible', (code) => code);
  const breaking = install('breaking', withAnotherStep);
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(3),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  const before = await lab.json('up');

  expect((await compatible('run', spec, '--detach')).stderr).toContain('"longhaul up" upgrades it');
  const upgraded = JSON.parse((await compatible('up', '--json')).stdout);
  expect([before.workerPid, upgraded.workerPid].map(isRunning)).toEqual([false, true]);
  ledger.open(1);
  await ledger.untilStarted(2);

  const refusal = {
    exitCode: 2,
    stderr: expect.stringMatching(`does not replay the history of ${name}.*--restart-workflows`),
  };
  expect(await breaking('up')).toMatchObject(refusal);
  expect(isRunning(upgraded.workerPid)).toBe(true);
  await lab.json('down');
  expect(await breaking('up')).toMatchObject(refusal);

  expect(await breaking('up', '--restart-workflows')).toMatchObject({ exitCode: 0 });
  ledger.open();
  await ledger.untilEnded(3);
  expect(await breaking('wait', name)).toMatchObject({ exitCode: 0 });
  expect(ledger.starts()).toEqual(['1', '2', '3']);
});

test('the same remedy works when a worker has died and come back as code that was installed under it', async () => {
  await lab.json('down');
  const longhaul = install('replaced', (code) => code);
  const { spec, name, ledger } = lab.project((ledger) => ({
    kind: 'job',
    command: ledger.command('job', { gated: true }),
  }));
  await longhaul('run', spec, '--detach');
  await ledger.untilStarted(1);
  const bundle = join(lab.dir, 'replaced/dist/workflow-bundle.js');
  writeFileSync(bundle, withAnotherStep(readFileSync(bundle, 'utf8')));
  writeFileSync(join(lab.dir, 'replaced/dist/build-id'), 'newer');
  await lab.kill('worker');
  await until('it has given up', () => readFileSync(join(lab.home, 'service/state.json'), 'utf8').includes('replay'));

  expect(await longhaul('up', '--restart-workflows')).toMatchObject({ exitCode: 0 });
  ledger.open();
  expect(await longhaul('wait', name)).toMatchObject({ exitCode: 0 });
  expect(ledger.starts()).toEqual(['job']);
});
