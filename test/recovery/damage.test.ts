import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Home } from '../../store/home.js';
import { signalProcess } from '../../store/processes.js';
import { readState } from '../../workers/service/state.js';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const sweep = (count, settings, gated = false) =>
  lab.project((ledger) => ({
    ...gridOf(count),
    command: ledger.command('${params.n}', { gated, work: 'echo loss=$((100 - $1))' }),
    ...settings,
  }));
const remove = ({ runDir }, path) => rmSync(join(runDir, path), { recursive: true });
const damage = ({ runDir }, path, text = '{"sta') => writeFileSync(join(runDir, path), text);
const statesOf = async ({ name }) => (await lab.json('export', name)).map(({ state }) => state);

test('a missing or damaged record costs its trial alone, is named, and is not run again unasked', async () => {
  const project = sweep(9, { run_cap: 7 });
  const { spec, name, ledger, runDir } = project;
  await lab.json('run', spec);
  remove(project, 'jobs/trial-0001');
  damage(project, 'jobs/trial-0002/result.json');
  remove(project, 'jobs/trial-0003/result.json');
  damage(project, 'jobs/trial-0004/trial.json', '');
  damage(project, 'jobs/trial-0005/attempt-1.json', '\0\0\0');
  remove(project, 'jobs/trial-0007');

  const { best, warnings } = await lab.json('status', name);
  expect(best).toMatchObject({ trial: 'trial-0006', value: 94 });
  expect(warnings.map((warning) => warning.replace(`${runDir}/jobs/`, ''))).toEqual([
    'trial-0001/trial.json is missing.',
    'trial-0002/result.json is damaged.',
    'trial-0003/result.json is missing.',
    'trial-0004/trial.json is damaged.',
    'trial-0007/trial.json is missing.',
  ]);

  await lab.json('extend', name, '--trials', '2');
  expect(await lab.json('wait', name)).toMatchObject({ best: { value: 91 }, counts: { completed: 6, failed: 3 } });
  expect(ledger.starts().join(' ')).toBe('1 2 3 4 5 6 7 8 9');
  await lab.json('retry', name);
  expect(await lab.json('wait', name)).toMatchObject({ counts: { completed: 9 } });
  expect(ledger.starts().slice(9)).toEqual(['1', '7']);
});

test('with no list of trials, as in format 1, a deleted one is still passed over', async () => {
  const project = sweep(4, { run_cap: 3 });
  await lab.json('run', project.spec);
  for (const path of ['jobs/trial-0002', 'trials.txt']) remove(project, path);
  await lab.json('extend', project.name, '--trials', '1');
  await lab.json('wait', project.name);
  expect(await statesOf(project)).toEqual(['completed', 'failed', 'completed', 'completed']);
  expect(project.ledger.starts()).toEqual(['1', '2', '3', '4']);
});

test('a damaged or missing event hides no later one', async () => {
  const project = sweep(4, { run_cap: 1 });
  const { spec, name, runDir } = project;
  await lab.json('run', spec);
  for (const args of [
    ['concurrency', name, '2'],
    ['extend', name, '--trials', '1'],
    ['wait', name],
  ])
    await lab.json(...args);
  damage(project, 'events/0001.json');
  remove(project, 'events/0002.json');
  expect(await lab.json('status', name)).toMatchObject({
    state: 'completed',
    total: 2,
    warnings: [`0001.json is damaged`, `0002.json is missing`].map((text) =>
      expect.stringContaining(`${runDir}/events/${text}`),
    ),
  });
});

test('cancel ends the job of a trial whose folder has been deleted', async () => {
  const project = sweep(2, { concurrency: 2 }, true);
  const { spec, name, ledger } = project;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  ledger.open(2);
  await until('one has its result', () => project.read('jobs/trial-0002/result.json'));
  remove(project, 'jobs/trial-0001');
  damage(project, 'jobs/trial-0002/attempt-1.json');
  expect(await lab.json('cancel', name)).toMatchObject({ state: 'cancelled' });
  expect(isRunning(ledger.pidOf('1'))).toBe(false);
});

test.each([
  ['wait', { state: 'completed', counts: { completed: 3 } }],
  ['cancel', { state: 'cancelled' }],
])('a new worker finds the live jobs although their records are damaged, for %s', async (command, status) => {
  const project = sweep(3, { concurrency: 2 }, true);
  const { spec, name, ledger, runDir } = project;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  await lab.blackout();
  for (const file of readdirSync(join(runDir, 'live'))) damage(project, `live/${file}`);
  damage(project, 'jobs/trial-0001/trial.json');
  if (command === 'wait') ledger.open();
  expect(await lab.json(command, name)).toMatchObject(status);
  expect(['1', '2'].map((id) => isRunning(ledger.pidOf(id)))).toEqual([false, false]);
  expect(new Set(ledger.starts()).size).toBe(ledger.starts().length);
});

test('a workflow hears of jobs that ended just before their batch records were damaged', async () => {
  const project = sweep(3, { concurrency: 2 }, true);
  const { spec, name, ledger, runDir } = project;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  await until('the launch has been answered', async () => {
    const { stdout } = await lab.temporal('workflow', 'describe', '--workflow-id', name);
    return stdout.includes('watchJobs') && !stdout.includes('launchJobs');
  });
  // The worker judges the jobs, and has no one to tell.
  signalProcess(readState(new Home(lab.home)).server, 'SIGSTOP');
  ledger.open();
  await until('both have a verdict', () =>
    [1, 2].every((n) => existsSync(join(runDir, `jobs/trial-000${n}/attempt-1.json`))),
  );
  await lab.blackout();
  for (const file of readdirSync(join(runDir, 'live'))) damage(project, `live/${file}`);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 3 } });
  expect(ledger.starts().sort()).toEqual(['1', '2', '3']);
  expect(readdirSync(join(runDir, 'live'))).toEqual([]);
});

test('a run whose position cannot be read can still be cancelled', async () => {
  const project = lab.project(
    (ledger) => ({ kind: 'eval', models: '*.pt', settle: 0, command: ledger.command('a', { gated: true }) }),
    { 'a.pt': 'a' },
  );
  const { spec, name, ledger } = project;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  await lab.blackout();
  lab.deleteDatabase();
  damage(project, 'models/000/000001.json');
  expect((await lab.cli(['cancel', name])).stderr).toContain('000001.json is damaged');
  expect(project.record('events/0002.json')).toMatchObject({ type: 'end', state: 'cancelled' });
  expect(isRunning(ledger.pidOf('a'))).toBe(false);
});
