import { useLab } from '../support/lab.js';
import { evalSpec, modelFiles, putModel, zooSpec } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();
const describeSchedule = async (id) =>
  JSON.parse((await lab.temporal('schedule', 'describe', '--schedule-id', id, '--output', 'json')).stdout);
const untilStatus = (name, what, holds) => until(what, async () => holds(await lab.json('status', name)));

/** Ticks never overlap, so once two more have started, one has come and gone. */
async function untilATickHasPassed(id) {
  const ticks = async () => Number((await describeSchedule(id)).info.actionCount ?? 0);
  const before = await ticks();
  await until('two more ticks have started', async () => (await ticks()) >= before + 2);
}

test('ticks never overlap, and evaluate each model once through kills of the service', async () => {
  const project = lab.project((ledger) => evalSpec(ledger, { gated: true }), modelFiles(1));
  const { spec, name, ledger } = project;
  await lab.json('schedule', spec, '--every', '1s');
  await ledger.untilStarted(1);
  await until('a tick is skipped', async () => (await describeSchedule(name)).info.overlapSkipped > 0);
  expect((await describeSchedule(name)).schedule.policies).toMatchObject({ catchupWindow: '10s' });

  putModel(project, 'm2', 2);
  await lab.kill('worker', 'server');
  ledger.open();
  await ledger.untilEnded(2);
  await lab.blackout();
  putModel(project, 'm3', 3);
  await lab.json('up');
  await untilStatus(name, 'all three have results', ({ counts }) => counts.completed === 3);
  await untilATickHasPassed(name);

  expect(ledger.starts()).toEqual(['m1', 'm2', 'm3']);

  await lab.json('amend', name, '--set', 'retries=2');
  putModel(project, 'm4', 4);
  await untilStatus(name, 'a tick has taken the fourth', ({ counts }) => counts.completed === 4);
  expect(project.read('jobs/model-0004/attempt-1.sh')).toContain('# launch: {"revision":2,');

  await lab.json('unschedule', name);
  expect(ledger.starts()).toEqual(['m1', 'm2', 'm3', 'm4']);
  expect((await lab.json('status', name)).scheduled).toBeUndefined();
});

test('the first tick comes at once, and holds off others as any tick does', async () => {
  const { spec, name, ledger } = lab.project((ledger) => evalSpec(ledger, { gated: true }), modelFiles(1));
  await lab.json('schedule', spec, '--cron', '0 0 29 2 *');
  await ledger.untilStarted(1);
  await lab.temporal('schedule', 'trigger', '--schedule-id', name, '--overlap-policy', 'Skip');
  await until('that tick is skipped', async () => (await describeSchedule(name)).info.overlapSkipped > 0);
  ledger.open();
  await lab.json('unschedule', name);
});

test("a Schedule from Temporal's CLI shows in status before its first tick, and names the run", async () => {
  const project = lab.project((ledger) => evalSpec(ledger), modelFiles(1));
  const id = ['--schedule-id', 'nightly'];
  const action = ['--task-queue', 'longhaul', '--type', 'evaluate', '--input', JSON.stringify({ spec: project.spec })];
  await lab.temporal('schedule', 'create', ...id, '--interval', '24h', '--paused', '--workflow-id', 'other', ...action);
  expect(await lab.json('status', 'nightly')).toMatchObject({ scheduled: { when: 'every 1d', paused: true } });

  for (const count of [1, 2]) {
    putModel(project, `m${count}`, count);
    await until(`${count} have results`, async () => {
      await lab.temporal('schedule', 'trigger', ...id);
      return (await lab.json('status', 'nightly')).counts?.completed === count;
    });
  }
  expect(project.ledger.starts()).toEqual(['m1', 'm2']);
  expect((await lab.cli(['status'])).stdout).toMatch(/nightly +eval +\w+, scheduled every 1d/);

  await lab.temporal('schedule', 'delete', ...id);
  expect((await lab.json('status', 'nightly')).scheduled).toBeUndefined();
});

test('a bounded zoo plays again only on a tick that finds a new model, and not while it is paused', async () => {
  const project = lab.project((ledger) => zooSpec(ledger, { max_games: 8 }), modelFiles(1, 2));
  const { spec, name, ledger } = project;
  const untilPlayed = (count) =>
    untilStatus(name, `${count} games are in`, ({ state, games }) => state === 'completed' && games === count);
  await lab.json('schedule', spec, '--every', '1s');
  await untilPlayed(8);
  await untilATickHasPassed(name);
  expect(await lab.json('pause', name)).toMatchObject({ state: 'paused', games: 8 });

  putModel(project, 'm3', 3);
  await untilStatus(name, 'm3 is found', ({ models }) => models.length === 3);
  expect(ledger.starts()).toHaveLength(4);
  await lab.json('resume', name);
  await untilPlayed(16);
  await lab.json('unschedule', name);
  expect(ledger.starts()).toContain('m3,m2');
});

test('status gives the times that it last knew while the server does not answer', async () => {
  const { spec, name } = lab.project((ledger) => evalSpec(ledger));
  await lab.json('schedule', spec, '--every', '1h');
  const { serverPid } = await lab.json('up');
  process.kill(serverPid, 'SIGSTOP');
  const { scheduled } = await lab.json('status', name).finally(() => process.kill(serverPid, 'SIGCONT'));
  expect(scheduled.when).toBe('every 1h');
  await lab.json('unschedule', name);
});

test('schedule takes a cron line, changes the times when typed again, and refuses what cannot tick', async () => {
  const { spec, name } = lab.project((ledger) => evalSpec(ledger));
  // No February has a 31st, so only cron's reading of this line ever ticks.
  const { when, nextTickAt } = (await lab.json('schedule', spec, '--cron', 'CRON_TZ=UTC 0 6 31 2 mon')).scheduled;
  expect([when, new Date(nextTickAt).getUTCDay()]).toEqual(['cron CRON_TZ=UTC 0 6 31 2 mon', 1]);
  await lab.json('schedule', spec, '--every', '1h');
  await untilStatus(name, 'the times have changed', ({ scheduled }) => scheduled.when === 'every 1h');
  await lab.json('unschedule', name);

  const endless = lab.project((ledger) => zooSpec(ledger));
  expect(await lab.cli(['schedule', endless.spec, '--every', '1h'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('A zoo without max_games never ends'),
  });
  expect(await lab.cli(['schedule', spec, '--cron', '0 66 * * *'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Temporal refuses these times'),
  });
});
