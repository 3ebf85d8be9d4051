import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const sweep = (ledger) => ({ ...gridOf(4), concurrency: 1, command: ledger.command('${params.n}', { gated: true }) });

async function untilMissed(name) {
  await until('the worker has missed the folder', async () =>
    (await lab.temporal('workflow', 'describe', '--workflow-id', name)).stdout.includes('cannot be seen'),
  );
}

test('a run goes on when its folder comes back, with the result of a job that ended meanwhile', async () => {
  const { spec, name, runDir, ledger } = lab.project(sweep);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  renameSync(runDir, `${runDir}.away`);
  ledger.open();
  await until('the job has ended', () => existsSync(`${runDir}.away/jobs/trial-0001/attempt-1.exit`));
  await untilMissed(name);
  expect(existsSync(runDir)).toBe(false);
  renameSync(`${runDir}.away`, runDir);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect((await lab.json('export', name)).map(({ state }) => state)).toEqual(Array(4).fill('completed'));
  expect(ledger.starts()).toEqual(['1', '2', '3', '4']);
});

test('a renamed project is refused, and its run loses nothing once the old path leads there', async () => {
  const ledger = lab.project('').ledger;
  const { spec, name, dir } = lab.project(sweep(ledger));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  renameSync(dir, `${dir}-new`);
  for (const naming of [[], ['--name', name]])
    expect((await lab.cli(['run', join(`${dir}-new`, 'spec.yaml'), ...naming])).stderr).toContain(`moved from ${dir},`);
  symlinkSync(`${dir}-new`, dir);
  ledger.open();
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect((await lab.json('export', name)).map(({ state }) => state)).toEqual(Array(4).fill('completed'));
});

test('the job of a deleted run is ended by a new run of its name, or by cancel, and writes to no other', async () => {
  const { spec, name, runDir, ledger } = lab.project((ledger) => ({
    kind: 'job',
    command: ledger.command('job', { gated: true }),
  }));
  const startAndDelete = async (count) => {
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(count);
    rmSync(runDir, { recursive: true, maxRetries: 5 });
    return ledger.pidOf('job');
  };
  const first = await startAndDelete(1);
  await lab.json('cancel', name);
  await until('the first job is gone', () => !isRunning(first));

  const second = await startAndDelete(2);
  await lab.json('run', spec, '--detach');
  await until('the second job is gone', () => !isRunning(second));
  ledger.open();
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect([ledger.starts().length, ledger.ends().length]).toEqual([3, 1]);
});
