import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const start = (verb, id, input, type = 'sweep') =>
  lab.temporal(
    'workflow',
    verb,
    '--task-queue',
    'longhaul',
    '--type',
    type,
    '--workflow-id',
    id,
    ...(input === undefined ? [] : ['--input', JSON.stringify(input)]),
  );
const query = async (id) =>
  JSON.parse(
    (await lab.temporal('workflow', 'query', '--workflow-id', id, '--type', 'status', '--output', 'json')).stdout,
  ).queryResult[0];
async function signal(id, name, ...values) {
  const input = values.flatMap((value) => ['--input', JSON.stringify(value)]);
  const send = () => lab.temporal('workflow', 'signal', '--workflow-id', id, '--name', name, ...input);
  // A signal can be turned away just as the workflow continues as new, and this CLI then fails.
  await until(`${name} is taken`, async () => !(await send()).failed);
}

test("Temporal's CLI starts, queries, signals and cancels a sweep", async () => {
  const { spec, dir, ledger } = lab.project((ledger) => ({
    ...gridOf(9),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  expect(await start('start', 'lr', { spec })).toMatchObject({ exitCode: 0 });
  ledger.open(1);
  await ledger.untilStarted(2);
  expect(await query('lr')).toMatchObject({
    name: 'lr',
    kind: 'sweep',
    dir: join(dir, 'runs/lr'),
    state: 'running',
    completed: 1,
    running: 1,
  });

  await signal('lr', 'pause');
  expect(await query('lr')).toMatchObject({ state: 'paused' });
  await signal('lr', 'cancelTrial', '../../etc');
  await until('the bad signal is refused', async () => /not the key of a job/.test((await query('lr')).refusal));
  await signal('lr', 'setConcurrency', 2);
  await signal('lr', 'resume');
  await ledger.untilStarted(3);

  await lab.temporal('workflow', 'cancel', '--workflow-id', 'lr');
  expect(await lab.json('wait', 'lr')).toMatchObject({ state: 'cancelled', counts: { completed: 1, cancelled: 2 } });
  expect(['2', '3'].map((id) => isRunning(ledger.pidOf(id)))).toEqual([false, false]);
  expect((await lab.temporal('workflow', 'result', '--workflow-id', 'lr')).stdout).toMatch(/CANCELED/);
});

test('requests in the input are read as signals are, whatever they hold', async () => {
  const { spec } = lab.project({ ...gridOf(1), command: ['echo', 'loss=1'] });
  const requests = [null, { type: 'retry', argument: 7, id: {} }, { type: 'cancelTrial', argument: [] }];
  expect((await start('execute', 'odd', { spec, requests })).stdout).toMatch(/COMPLETED/);
});

test('a job that is started again under its name returns its result and runs nothing', async () => {
  const { spec, ledger } = lab.project((ledger) => ({ kind: 'job', command: ledger.command('only') }));
  for (let time = 0; time < 2; time++)
    expect(await start('execute', 'once', { spec }, 'job')).toMatchObject({ exitCode: 0 });
  expect(ledger.starts()).toEqual(['only']);
});

test("someone else's link to a spec does not move where its commands run", async () => {
  const own = lab.project({ kind: 'job', command: ['touch', 'ran'] });
  const other = lab.project('');
  symlinkSync(own.spec, join(other.dir, 'link.yaml'));
  await start('execute', 'linked', { spec: join(other.dir, 'link.yaml') }, 'job');
  expect([own, other].map(({ dir }) => existsSync(join(dir, 'ran')))).toEqual([true, false]);
});

describe('bad input fails the workflow at once', () => {
  const good = { ...gridOf(1), command: ['true'] };
  const writable = () => {
    const { spec } = lab.project(good);
    chmodSync(spec, 0o666);
    return { spec };
  };
  test.each([
    [
      'a bad spec',
      'a',
      () => ({ spec: lab.project('method: grid\ncommand: [secret]\nparameters: {}\nrun_kap: 3\n').spec }),
      /spec.yaml:4: run_kap is not a known key. Did you mean "run_cap"/,
    ],
    [
      'a file that is no spec',
      'b',
      () => ({ spec: lab.project('secret: [secret').spec }),
      /spec.yaml:1: the spec is not valid YAML/,
    ],
    ['no input', 'c', () => undefined, /must give the absolute path of a spec/],
    ['a relative path', 'd', () => ({ spec: 'spec.yaml' }), /must give the absolute path of a spec/],
    ['a missing file', 'e', () => ({ spec: join(lab.dir, 'none.yaml') }), /does not exist/],
    ['a spec that others can write', 'f', writable, /can be written by other users. Run: chmod go-w/],
    [
      'another kind',
      'g',
      () => ({ spec: lab.project({ kind: 'job', command: ['true'] }).spec }),
      /Start it with --type job/,
    ],
    [
      'a folder that cannot be made',
      'h',
      () => ({ spec: lab.project({ ...good, output: 'spec.yaml/run' }).spec }),
      /a file where a folder should be/,
    ],
    ['an id that is a path', '../escape', () => ({ spec: lab.project(good).spec }), /A run name is up to 80 letters/],
  ])('%s', async (_, id, input, message) => {
    const { exitCode, stdout } = await start('execute', id, input());
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(message);
    expect(stdout).not.toContain('secret');
  });
});
