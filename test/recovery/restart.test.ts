import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const twenty = Array.from({ length: 20 }, (_, index) => String(index + 1));
const gatedSweep = (ledger) => ({
  ...gridOf(20),
  concurrency: 4,
  command: ledger.command('${params.n}', { gated: true, work: 'echo loss=$1' }),
});

async function expectNothingRedone(lab, { name, ledger }) {
  expect(ledger.starts().sort()).toEqual([...twenty].sort());
  expect(ledger.ends().sort()).toEqual([...twenty].sort());
  expect(ledger.mostAtOnce()).toBe(4);
  expect((await lab.json('export', name)).map(({ state, value }) => [state, value])).toEqual(
    twenty.map((n) => ['completed', Number(n)]),
  );
}

describe('a 20-trial sweep', () => {
  const lab = useLab();

  test('survives SIGKILL of the CLI, the worker and the server, and the loss of the database', async () => {
    const project = lab.project(gatedSweep);
    const { spec, name, ledger } = project;
    const finish = async (...ids) => {
      for (const id of ids) ledger.open(id);
      await until(`${ids} have ended`, () => ids.every((id) => ledger.ends().includes(String(id))));
    };

    const first = lab.cli(['run', spec]);
    await ledger.untilStarted(4);
    first.kill('SIGKILL');
    await first;

    await finish(1, 2);
    await lab.kill('worker');
    await finish(3, 5);
    await lab.kill('server');
    await finish(6, 7);
    await ledger.untilStarted(10);

    await lab.blackout();
    await finish(8, 9);
    expect(await lab.json('status', name)).toMatchObject({
      state: 'running',
      controller: 'absent',
      lastSeen: expect.any(String),
    });
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(12);

    await lab.blackout();
    lab.deleteDatabase();
    await finish(10);
    const last = lab.cli(['run', spec]);
    await ledger.untilStarted(13);
    ledger.open();
    expect(await last).toMatchObject({ exitCode: 0 });
    await expectNothingRedone(lab, project);
  });
});

describe('with a short history limit', () => {
  const lab = useLab({ LONGHAUL_HISTORY_LIMIT: '40' });

  test('it continues as new with trials running, and so it does after a terminate and a reset', async () => {
    const project = lab.project(gatedSweep);
    const { spec, name, ledger } = project;
    await lab.json('run', spec, '--detach');
    // Trials 1 to 3 run all along, while the fourth slot gets through the others.
    for (let n = 4; n <= 12; n++) ledger.open(n);
    await ledger.untilStarted(13);
    await until('it has continued as new twice', async () => {
      const executions = await lab.workflow('list');
      return executions.filter(({ status }) => status.endsWith('CONTINUED_AS_NEW')).length > 1;
    });

    // Temporal holds back the first task of an execution that follows a brief one, and until then has nothing to reset to.
    const reset = ['reset', '--workflow-id', name, '--type', 'FirstWorkflowTask', '--reason', 'test'];
    await until('it has been reset', async () => !(await lab.temporal('workflow', ...reset)).failed);
    ledger.open(13);
    await ledger.untilStarted(14);
    expect(await lab.temporal('workflow', 'terminate', '--workflow-id', name)).toMatchObject({ exitCode: 0 });
    ledger.open();

    expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
    await expectNothingRedone(lab, project);
    expect(await lab.json('replay', name)).toMatchObject({ ok: true, failures: [] });
  });
});

describe('after a reset into the middle of its history', () => {
  const lab = useLab();

  test('it does not wait for endings that it has been told of since', async () => {
    const project = lab.project(gatedSweep);
    const { spec, name, ledger } = project;
    await lab.json('run', spec, '--detach');
    await ledger.untilStarted(4);
    await lab.untilOnlyWatching(name);
    const { events } = await lab.workflow('show', '--workflow-id', name);
    const { eventId } = events.findLast(({ eventType }) => eventType.endsWith('WORKFLOW_TASK_COMPLETED'));
    for (let n = 1; n <= 8; n++) ledger.open(n);
    await ledger.untilStarted(12);

    const reset = ['reset', '--workflow-id', name, '--event-id', eventId, '--reason', 'test'];
    expect(await lab.temporal('workflow', ...reset)).toMatchObject({ exitCode: 0 });
    ledger.open();
    expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
    await expectNothingRedone(lab, project);
    expect(await lab.json('replay', name)).toMatchObject({ ok: true, failures: [] });
  });
});

describe('near its history limit', () => {
  const lab = useLab({ LONGHAUL_HISTORY_LIMIT: '113' });

  test('it continues as new in a lull, when no step can answer and cost it a replay', async () => {
    const { spec, name, ledger } = lab.project((ledger) => ({ ...gatedSweep(ledger), concurrency: 1 }));
    await lab.json('run', spec, '--detach');
    const { runId } = (await lab.workflow('describe', '--workflow-id', name)).workflowExecutionInfo.execution;
    const history = async () => (await lab.workflow('show', '--workflow-id', name, '--run-id', runId)).events;
    const count = (events, type) => events.filter(({ eventType }) => eventType.endsWith(type)).length;
    const stepsUnderWay = (events) =>
      count(events, 'ACTIVITY_TASK_SCHEDULED') - count(events, 'ACTIVITY_TASK_COMPLETED');

    for (let n = 1; n <= 8; n++) {
      await ledger.untilStarted(n);
      await until('its launch is over', async () => stepsUnderWay(await history()) <= 1);
      ledger.open(n);
    }
    await ledger.untilStarted(9);
    const events = await history();
    expect([count(events, 'CONTINUED_AS_NEW'), stepsUnderWay(events)]).toEqual([1, 0]);
    ledger.open();
    expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  });
});
