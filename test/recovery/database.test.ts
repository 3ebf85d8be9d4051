import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { damages, overwrite } from '../support/damage.js';
import { gridOf, useLab } from '../support/lab.js';
import { evalSpec, modelFiles, putModel } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();
const service = join(lab.home, 'service');
const database = join(service, 'temporal.db');
const setAside = () =>
  readdirSync(service)
    .filter((file) => /^damaged-\w+-temporal\.db$/.test(file))
    .sort();

/** What Temporal itself has, or undefined. */
async function scheduleOf(name) {
  const { failed, stdout, stderr } = await lab.temporal('schedule', 'describe', '-s', name, '--output', 'json');
  if (failed) expect(stderr).toMatch(/not found|already completed/);
  if (failed) return undefined;
  const { spec, policies, state } = JSON.parse(stdout).schedule;
  return { spec, policies, paused: state.paused ?? false };
}

async function schedule(...times) {
  const project = lab.project((ledger) => evalSpec(ledger), modelFiles(1));
  await lab.json('schedule', project.spec, ...times);
  await lab.json('wait', project.name);
  return project;
}

test('a damaged database is kept aside, whenever it is found, and a sweep goes on without being told to', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(5),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true, work: 'echo loss=$1' }),
  }));
  const goesOn = async (trial) => {
    ledger.open(trial);
    await ledger.untilStarted(trial + 1);
  };
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);

  await lab.blackout();
  await lab.json('up');
  expect(setAside()).toEqual([]);

  await lab.json('down');
  damages['damaged in the middle'](database);
  const bytes = readFileSync(database);
  expect(await lab.cli(['up'])).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('was damaged') });
  expect(setAside().map((file) => readFileSync(join(service, file)).equals(bytes))).toEqual([true]);
  await goesOn(1);

  process.kill((await lab.json('up')).serverPid, 'SIGSTOP');
  damages.empty(database);
  await lab.kill('server');
  await until('the supervisor has set it aside', () => setAside().length === 2);
  await goesOn(2);

  // A server that has just started has little in its cache, so it has to read the damage.
  await lab.json('down');
  const { serverPid } = await lab.json('up');
  process.kill(serverPid, 'SIGSTOP');
  overwrite(database, 0);
  overwrite(`${database}-wal`, 0);
  process.kill(serverPid, 'SIGCONT');
  await until('the running server has met the damage', async () => {
    await lab.temporal('workflow', 'list', '--query', 'BuildIds = "any"', '--command-timeout', '2s');
    return setAside().length === 3;
  });
  expect(readFileSync(join(service, 'service.log'), 'utf8')).toMatch(/malformed|not a database/);
  await goesOn(3);

  ledger.open();
  expect(await lab.json('wait', name)).toMatchObject({ counts: { completed: 5 }, best: { value: 1 } });
  expect(ledger.starts()).toEqual(['1', '2', '3', '4', '5']);
});

test('Schedules come back as they were, whoever paused or removed them', async () => {
  const projects = [];
  for (const times of [
    ['--every', '90061s'],
    ['--cron', 'CRON_TZ=Europe/Paris 0 6 * * 1'],
    ['--every', '1h'],
    ['--every', '2h'],
  ])
    projects.push(await schedule(...times));
  const names = projects.map(({ name }) => name);
  await lab.temporal('schedule', 'toggle', '-s', names[1], '--pause');
  await lab.json('unschedule', names[2]);
  await lab.temporal('schedule', 'delete', '-s', names[3]);
  const before = await Promise.all(names.map(scheduleOf));
  expect(before).toMatchObject([
    { spec: { interval: [{ interval: '90061s' }] } },
    { paused: true },
    undefined,
    undefined,
  ]);

  await lab.json('down');
  damages.garbage(database);
  await lab.json('up');
  expect(await Promise.all(names.map(scheduleOf))).toEqual(before);

  putModel(projects[0], 'm2', 2);
  await lab.temporal('schedule', 'trigger', '-s', names[0]);
  await projects[0].ledger.untilEnded(2);
});

test('a database that has gone back in time, or has a stale log, neither drops a Schedule nor brings one back', async () => {
  const removed = await schedule('--every', '1h');
  await lab.blackout();
  const earlier = join(lab.dir, 'earlier');
  cpSync(service, earlier, { recursive: true, filter: (path) => path === service || path.startsWith(database) });
  await lab.json('unschedule', removed.name);
  const added = await schedule('--every', '3h');

  for (const files of [['temporal.db-wal'], ['temporal.db', 'temporal.db-wal']]) {
    await lab.json('down');
    for (const file of files) cpSync(join(earlier, file), join(service, file));
    await lab.json('up');
    expect(await scheduleOf(removed.name)).toBeUndefined();
    expect(await scheduleOf(added.name)).toMatchObject({ spec: { interval: [{ interval: '10800s' }] } });
  }
});

describe('a database that has lost its last commits, as in a power cut', () => {
  const untilCompleted = (name) =>
    until('the workflow has completed', async () =>
      (await lab.workflow('describe', '-w', name)).workflowExecutionInfo.status.endsWith('COMPLETED'),
    );

  /** Temporal forgets whatever happens `meanwhile`. Before it, the workflow does nothing but wait for jobs. */
  async function forget(name, meanwhile) {
    await lab.untilOnlyWatching(name);
    await lab.blackout();
    const files = [database, `${database}-wal`].map((path) => [path, readFileSync(path)]);
    await lab.json('up');
    await meanwhile();
    await lab.blackout();
    lab.deleteDatabase();
    for (const [path, bytes] of files) writeFileSync(path, bytes);
    await lab.json('up');
  }

  test('leaves no sweep waiting for trials that have ended', async () => {
    const { spec, name, ledger, runDir } = lab.project((ledger) => ({
      ...gridOf(3),
      concurrency: 1,
      command: ledger.command('${params.n}', { gated: true, work: 'echo loss=$1' }),
    }));
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(1);
    await forget(name, async () => {
      ledger.open(1);
      await ledger.untilStarted(2);
      await until('one batch is left', () => globSync('live/*.json', { cwd: runDir }).length === 1);
    });
    ledger.open();
    await untilCompleted(name);
    expect(ledger.starts()).toEqual(['1', '2', '3']);
    expect(await lab.json('replay', name)).toMatchObject({ ok: true, failures: [] });
  });

  test('leaves no workflow waiting for a notice that has been sent', async () => {
    const { spec, name, ledger } = lab.project((ledger) => ({
      kind: 'job',
      command: ['true'],
      notify: ledger.command('${state}', { gated: true }),
    }));
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(1);
    await forget(name, async () => {
      ledger.open();
      await untilCompleted(name);
    });
    await untilCompleted(name);
    expect(ledger.starts()).toEqual(['completed']);
  });
});

test('Schedules in the first format come back, unless a database that is whole has dropped them', async () => {
  const [hourly, daily, dropped] = [
    await schedule('--every', '1h'),
    await schedule('--every', '1h'),
    await schedule('--every', '1h'),
  ];
  const inFirstFormat = (project, timetable) => {
    rmSync(join(project.runDir, 'cadence.json'));
    project.write(`runs/${project.name}/timetable.json`, JSON.stringify(timetable));
  };
  await lab.temporal('schedule', 'delete', '-s', dropped.name);
  await lab.json('down');
  inFirstFormat(dropped, { when: 'every 1h', paused: false });
  await lab.json('up');
  expect(await scheduleOf(dropped.name)).toBeUndefined();

  await lab.json('down');
  inFirstFormat(hourly, { when: 'every 1h 30m', paused: true });
  inFirstFormat(daily, { when: 'cron 0 6 * * *', paused: false });
  lab.deleteDatabase();
  await lab.json('up');
  expect(await Promise.all([hourly, daily, dropped].map(({ name }) => scheduleOf(name)))).toMatchObject([
    { spec: { interval: [{ interval: '5400s' }] }, paused: true },
    { spec: { structuredCalendar: [{ hour: [{ start: 6 }] }] }, paused: false },
    undefined,
  ]);
});
