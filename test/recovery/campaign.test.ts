import { createHash } from 'node:crypto';
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { evalSpec, linesOf, notifyToFile, zooSpec } from '../support/league.js';
import { until } from '../support/until.js';

const lab = useLab();
const statesOf = ({ steps }) => Object.fromEntries(steps.map(({ name, state }) => [name, state]));
const untilStarted = ({ ledger }, id) => until(`${id} has started`, () => ledger.starts().includes(id));
const job = (command, keys) => ({ kind: 'job', command, ...keys });
const following = { follows: 'train', inputs: { dir: 'train.out' } };
const checkpoints = { models: '${inputs.dir}/*.txt', concurrency: 1 };

test('tune, train, rate, approve and test: each job runs once, with the right values, whatever is killed or lost', async () => {
  const project = lab.project(
    (ledger) => ({
      kind: 'campaign',
      notify: notifyToFile,
      steps: [
        {
          name: 'tune',
          spec: 'tune.yaml',
          set: { command: ledger.command('tune:${params.lr}', { gated: true, work: 'echo loss=${params.lr}' }) },
        },
        {
          name: 'train',
          if: 'tune.best.value < 2',
          inputs: { lr: 'tune.best.params.lr' },
          spec: job(
            ledger.command('train:${inputs.lr}:${envvar:SHELLS}', {
              gated: true,
              work: 'echo 5 >$LONGHAUL_OUT/last.txt',
            }),
          ),
        },
        { name: 'again', if: 'tune.best.value >= 2', spec: job(ledger.command('again')) },
        { name: 'rate', ...following, spec: evalSpec(ledger, { ...checkpoints, gated: true, metric: 'score' }) },
        {
          name: 'test',
          approve: true,
          inputs: { model: 'rate.best.path' },
          spec: job(ledger.command('test', { work: 'echo "tested=$(cat "$MODEL")"' }), {
            env: { MODEL: '${inputs.model}' },
          }),
        },
      ],
    }),
    { 'tune.yaml': 'method: grid\nmetric: {name: loss}\nconcurrency: 2\nparameters: {lr: {values: [2.5, 1.0, 3.5]}}' },
  );
  const { name, ledger, runDir } = project;
  const out = join(runDir, 'steps/train/jobs/job/out');
  const save = (model, score) => {
    writeFileSync(join(out, 'draft'), `${score}\n`);
    renameSync(join(out, 'draft'), join(out, `${model}.txt`));
  };
  const describe = async (id) =>
    JSON.parse((await lab.temporal('workflow', 'describe', '--workflow-id', id, '--output', 'json')).stdout || '{}')
      .workflowExecutionInfo;

  await lab.json('up');
  await lab.cli(['run', project.spec, '--detach'], { env: { SHELLS: 'own' } });
  project.write('tune.yaml', 'not what was frozen');
  await ledger.untilStarted(2);
  await lab.json('amend', `${name}.tune`, '--set', 'metric.summary=last');
  await lab.kill('worker');
  for (const lr of ['2.5', '1.0', '3.5']) ledger.open(`tune:${lr}`);
  await untilStarted(project, 'train:1.0:own');
  save('first', 3);
  await untilStarted(project, 'first');

  // An event that changes the plan makes the workflow continue as new, as a day's passing does.
  const before = await describe(name);
  expect(await describe(`${name}.train`)).toMatchObject({ parentExecution: before.execution });
  await lab.json('amend', name, '--set', 'steps.test.set.retries=1');
  await until('it has continued as new', async () => (await describe(name)).execution.runId !== before.execution.runId);
  expect(await describe(`${name}.train`)).toMatchObject({
    parentExecution: before.execution,
    status: 'WORKFLOW_EXECUTION_STATUS_RUNNING',
  });

  await lab.kill('server');
  save('doomed', 99);
  await until('it is known', async () => (await lab.json('export', `${name}.rate`)).length === 2);
  rmSync(join(out, 'doomed.txt'));
  await lab.blackout();
  lab.deleteDatabase();
  save('peak', 9);
  ledger.open();
  await lab.json('up');

  await until('approval is asked for', () => linesOf(project, 'notices').length > 0);
  const waiting = await lab.json('status', name);
  expect(statesOf(waiting)).toEqual({
    tune: 'completed',
    train: 'completed',
    again: 'skipped',
    rate: 'completed',
    test: 'waiting',
  });
  expect(waiting.warnings).toEqual([expect.stringMatching(/^rate: doomed was deleted before its turn/)]);
  expect(waiting.steps[4]).toMatchObject({ awaitsApproval: true, inputs: { model: { value: join(out, 'peak.txt') } } });
  await lab.kill('worker');
  await lab.json('approve', name, 'test');

  const { exitCode, stdout } = await lab.cli(['wait', name]);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/\n +[│ ] +└ test +completed +job succeeded; tested=9/),
  ]);
  expect(ledger.starts().toSorted()).toEqual([
    'first',
    'last',
    'peak',
    'test',
    'train:1.0:own',
    'tune:1.0',
    'tune:2.5',
    'tune:3.5',
  ]);
  expect(linesOf(project, 'notices')).toEqual([`${name} waits for approval of test`, `${name} completed`]);
  expect(project.record('steps/test/run.json').spec.job.retries).toBe(1);

  const receipt = project.record('receipt.json');
  const sha256 = createHash('sha256').update('9\n').digest('hex');
  expect(receipt.steps).toMatchObject([
    {},
    { inputs: { lr: { value: 1, trial: 'trial-0002' } } },
    {},
    {},
    { inputs: { model: { trial: 'peak', sha256 } } },
  ]);
  // The amendment gave the winner's result a name of its own.
  expect(Object.keys(receipt.outputs)).toContainEqual(expect.stringMatching(/trial-0002\/result\.\w+\.json$/));
  expect(await lab.json('verify', name)).toMatchObject({ ok: true });
  save('peak', 10);
  receipt.steps[1].inputs.lr.trial = 'trial-0001';
  writeFileSync(join(runDir, 'receipt.json'), JSON.stringify(receipt));
  expect((await lab.json('verify', name)).problems).toEqual([
    expect.stringMatching(/out\/peak.txt has changed/),
    expect.stringMatching(/^step train differs/),
  ]);

  const hoursOf = async (run) => (await lab.json('status', run)).usage.jobHours;
  const hours = await Promise.all(['tune', 'train', 'rate', 'test'].map((step) => hoursOf(`${name}.${step}`)));
  expect(await hoursOf(name)).toBeCloseTo(
    hours.reduce((one, other) => one + other),
    9,
  );

  const saved = (trial) => join(runDir, `steps/tune/jobs/trial-000${trial}/out/model`);
  for (const trial of [1, 2]) writeFileSync(saved(trial), 'x');
  await lab.json('clean', name, '--keep-best', '1');
  expect([existsSync(saved(1)), existsSync(saved(2))]).toEqual([false, true]);
  expect((await lab.cli(['rm', `${name}.tune`, '--yes'])).stderr).toContain(`is a step of ${name}`);
  await lab.json('rm', name, '--yes');
  expect(existsSync(runDir)).toBe(false);
  expect((await lab.cli(['status', `${name}.tune`])).stderr).toContain('There is no run named');
});

test('a failed step stops only what depends on it, and retry goes on from there, with the zoo that follows it', async () => {
  const work =
    'cd $LONGHAUL_OUT; if [ $LONGHAUL_ATTEMPT = 1 ]; then echo 1 >a; echo 2 >b; ln a a.txt; ln b b.txt; exit 3; fi; echo 3 >c; mv c c.txt; echo loss=1';
  const project = lab.project((ledger) => ({
    kind: 'campaign',
    steps: [
      { name: 'train', spec: job(ledger.command('train', { work })) },
      { name: 'rate', ...following, spec: zooSpec(ledger, { ...checkpoints, concurrency: 2, max_games: 8 }) },
      { name: 'test', inputs: { model: 'rate.best.trial' }, spec: job(ledger.command('test:${inputs.model}')) },
      { name: 'aside', spec: job(ledger.command('aside')) },
      { name: 'odd', inputs: { x: 'aside.metrics.los' }, spec: job(ledger.command('odd:${inputs.x}')) },
    ],
  }));
  const { name, ledger } = project;
  const others = () =>
    ledger
      .starts()
      .filter((id) => !id.includes(','))
      .toSorted();

  const failed = await lab.json('run', project.spec);
  expect(statesOf(failed)).toEqual({
    train: 'failed',
    rate: 'completed',
    test: 'skipped',
    aside: 'completed',
    odd: 'failed',
  });
  expect(failed.reason.split('\n')).toEqual([
    'train failed: job: exited with code 3',
    `odd failed: Its input x cannot be aside.metrics.los: ${name}.aside reported loss.`,
  ]);

  await lab.json('amend', name, '--set', 'steps.odd.inputs.x=aside.metrics.loss');
  await lab.json('retry', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect(others()).toEqual(['aside', 'odd:1', 'test:c', 'train', 'train']);
  expect(await lab.json('best', name)).toMatchObject([{ trial: 'c' }]);
  expect((await lab.cli(['logs', name])).stdout).toContain('==> aside/job <==\nloss=1');
  expect(await lab.json('logs', name, 'train')).toEqual([{ job: 'job', log: 'loss=1\n' }]);
});

test("started by Temporal's CLI, a campaign passes on pause, resume, stop, retry and cancel, and takes an approval by signal", async () => {
  const project = lab.project((ledger) => ({
    kind: 'campaign',
    steps: [
      { name: 'tune', spec: { ...gridOf(9), concurrency: 1, command: ledger.command('${params.n}', { gated: true }) } },
      { name: 'train', after: 'tune', approve: true, spec: job(ledger.command('train', { gated: true })) },
      { name: 'test', after: 'train', spec: job(ledger.command('test')) },
    ],
  }));
  const { name, ledger, spec } = project;
  const stateOf = async (step) => (await lab.json('status', `${name}.${step}`)).state;
  const id = ['--workflow-id', name];
  await lab.temporal(
    'workflow',
    'start',
    '--task-queue',
    'longhaul',
    '--type',
    'campaign',
    ...id,
    '--input',
    JSON.stringify({ spec }),
  );
  await ledger.untilStarted(1);

  await lab.json('pause', name);
  expect(await stateOf('tune')).toBe('paused');
  await lab.json('amend', name, '--set', 'steps.tune.set.timeout=1h');
  await lab.json('resume', name);
  expect(await stateOf('tune')).toBe('running');
  ledger.open(1);
  await ledger.untilStarted(2);
  expect(project.read('steps/tune/jobs/trial-0002/attempt-1.sh')).toContain('3600');
  await lab.json('stop', name);
  ledger.open(2);
  const stopped = await lab.json('wait', name);
  expect([stopped.state, statesOf(stopped)]).toEqual([
    'stopped',
    { tune: 'stopped', train: 'skipped', test: 'skipped' },
  ]);

  await lab.json('retry', name);
  const approve = () => lab.temporal('workflow', 'signal', ...id, '--name', 'approve', '--input', '"train"');
  await until('the approval is taken', async () => !(await approve()).failed);
  await untilStarted(project, 'train');
  await lab.temporal('workflow', 'terminate', '--workflow-id', `${name}.train`);
  const cancelled = await lab.json('cancel', name);
  expect([cancelled.state, statesOf(cancelled)]).toEqual([
    'cancelled',
    { tune: 'completed', train: 'cancelled', test: 'skipped' },
  ]);
  expect([isRunning(ledger.pidOf('train')), ledger.starts()]).toEqual([false, ['1', '2', 'train']]);
});

test('a bad last step starts nothing, and a dry run shows the order and where each input comes from', async () => {
  const project = lab.project(
    (ledger) => ({
      kind: 'campaign',
      steps: [
        { name: 'train', spec: 'train.yaml', inputs: { n: 'tune.best.params.n' } },
        { name: 'tune', spec: { ...gridOf(2), command: ledger.command('tune') } },
      ],
    }),
    { 'train.yaml': 'kind: job\ncommand: echo ${inputs.n}\npin: train.yaml' },
  );
  expect(await lab.cli(['run', project.spec])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/train: .*train.yaml.lock does not exist/),
  });
  expect((await lab.cli(['run', project.spec, '--dry-run'])).stdout).toMatch(
    /1\. tune \(sweep\)[^]*2\. train \(job\)\n +after +tune\n +inputs +n from tune.best.params.n\n/,
  );
  expect([existsSync(project.runDir), project.ledger.starts()]).toEqual([false, []]);
});
