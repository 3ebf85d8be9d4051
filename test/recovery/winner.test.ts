import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const temporal = async (...args) => JSON.parse((await lab.temporal('workflow', ...args, '--output', 'json')).stdout);

test("a lucky seed wins nowhere: not in status, Temporal's query, the target or the report", async () => {
  const losses = 'case $0-$1 in 1-0) l=0;; 1-1) l=10;; 3-0) l=1;; 3-1) exit 1;; *) l=2;; esac; echo loss=$l';
  const { spec, name } = lab.project({
    ...gridOf(3),
    metric: { name: 'loss', target: 1 },
    repeats: 2,
    command: ['sh', '-c', losses, '${params.n}', '${seed}'],
  });
  const best = { trial: 'trial-0003', value: 2, n: 2 };
  expect(await lab.json('run', spec)).toMatchObject({ best, counts: { completed: 5, failed: 1 } });
  expect((await temporal('query', '--workflow-id', name, '--type', 'status')).queryResult[0].best).toEqual(best);
  expect((await lab.cli(['status', name])).stdout).toContain('loss=2 (mean of 2) in trial-0003');
  const report = readFileSync((await lab.json('report', name)).file, 'utf8');
  expect(report).toContain('trial-0003: 2 (mean of 2)');
  // Only the lucky trial's own curve has its value.
  expect(report.replace(/<path class="line".*/g, '')).not.toContain('trial-0001: 0');
});

test('twenty failures in a row end a sweep, and retry goes on to the untried points', async () => {
  const project = lab.project(
    { ...gridOf(30), command: ['sh', 'train.sh', '${params.n}'] },
    { 'train.sh': '[ $1 = 1 ] && echo loss=1' },
  );
  const { spec, name } = project;
  const { exitCode, stdout } = await lab.cli(['run', spec, '--json']);
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    1,
    {
      counts: { failed: 20 },
      reason: expect.stringMatching(/^20 trials in a row failed.*trial-0021: exited with code 1/),
    },
  ]);
  const unlimited = await lab.json('run', spec, '--name', 'unlimited', '--set', 'max_initial_failures=0');
  expect(unlimited).toMatchObject({ state: 'completed', counts: { failed: 29 } });

  project.write('train.sh', 'echo loss=$1');
  await lab.json('retry', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 30 } });
});

test('a reset does not repeat an extend', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(9),
    run_cap: 2,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  const { runId } = (await temporal('describe', '--workflow-id', name)).workflowExecutionInfo.execution;
  await lab.temporal('workflow', 'signal', '--workflow-id', name, '--name', 'extend', '--input', '2');
  await until('it is extended', async () => (await lab.json('status', name)).total === 4);
  const reset = ['reset', '--workflow-id', name, '--run-id', runId, '--type', 'FirstWorkflowTask', '--reason', 'test'];
  expect(await lab.temporal('workflow', ...reset)).toMatchObject({ exitCode: 0 });
  ledger.open();
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', total: 4 });
  expect(ledger.starts()).toEqual(['1', '2', '3', '4']);
});

test("add after stop runs the new point's repeats, and no other's", async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(3),
    repeats: 2,
    command: ledger.command('${params.n}-${seed}', { gated: true }),
  }));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  await lab.json('stop', name);
  ledger.open();
  for (const args of [
    ['wait', name],
    ['add', name, 'n=3'],
    ['wait', name],
  ])
    await lab.json(...args);
  expect(ledger.starts()).toEqual(['1-0', '3-0', '3-1']);
});

test.each([
  ['true', { state: 'failed', reason: expect.stringContaining('did not write model.pt') }],
  ['echo whole >model.pt', { state: 'completed' }],
])("a failed attempt's file is not the output of a retry that runs %s", async (second, status) => {
  const command = ['sh', '-c', `[ $LONGHAUL_ATTEMPT = 1 ] && echo half >model.pt && exit 1; ${second}`];
  const { spec } = lab.project({ kind: 'job', cwd: '${out}', command, retries: 1, outputs: ['model.pt'] });
  expect(await lab.json('run', spec)).toMatchObject(status);
});

test('a variable that is not set fails the job before its command starts', async () => {
  const { spec, name, dir } = lab.project({ kind: 'job', command: ['touch', 'ran', '${envvar:NOT_SET}'] });
  expect(await lab.json('run', spec)).toMatchObject({ state: 'failed' });
  expect((await lab.cli(['logs', name])).stdout).toContain('NOT_SET: is not set');
  expect(existsSync(join(dir, 'ran'))).toBe(false);
});

test('what is made from a private spec is private, and a report replaces only a report', async () => {
  const { spec, name, runDir, dir } = lab.project({ ...gridOf(1), env: { KEY: 'secret' }, command: 'echo loss=1' });
  chmodSync(spec, 0o600);
  await lab.json('run', spec);
  const out = join(dir, 'report.html');
  for (let round = 0; round < 2; round++) await lab.json('report', name, '--out', out);
  const copies = ['.', 'run.json', 'spec.yaml', 'jobs/trial-0001/attempt-1.sh'].map((path) => join(runDir, path));
  expect([...copies, out].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0, 0, 0]);

  await expect(lab.json('report', name, '--out', spec)).rejects.toThrow('is not a report');
  expect(readFileSync(spec, 'utf8')).toContain('secret');
});
