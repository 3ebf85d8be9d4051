import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { reach, useGatedLimits } from '../support/time-limits.js';
import { until } from '../support/until.js';

const lab = useLab(useGatedLimits());

test('a free slot is refilled while the other trials still run, and a failed trial does not end the sweep', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(5),
    concurrency: 2,
    command: ledger.command('${params.n}', { gated: true, work: '[ $1 != 3 ] && echo loss=$((10 - $1))' }),
  }));
  const running = lab.cli(['run', spec]);
  for (const n of [2, 3, 4, 5]) ledger.open(n);
  await ledger.untilEnded(4);
  expect(ledger.ends()).toEqual(['2', '3', '4', '5']);
  ledger.open();

  const { exitCode, stdout } = await running;
  expect(exitCode).toBe(0);
  expect(stdout).toContain('5/5 trials: 4 completed, 1 failed');
  expect(stdout).toMatch(/best +loss=5 in trial-0005\n +n=5/);
  expect(ledger.mostAtOnce()).toBe(2);
  expect((await lab.json('export', name))[2]).toMatchObject({
    trial: 'trial-0003',
    state: 'failed',
    params: { n: 3 },
    value: null,
    reason: 'exited with code 1',
  });

  expect(await lab.json('run', spec)).toMatchObject({ name, kind: 'sweep', state: 'completed' });
  expect(ledger.starts()).toHaveLength(5);
});

test('a seed gives the same random trials, up to run_cap', async () => {
  const parameters = { x: { min: 0.5, max: 1.5 }, k: { min: 1, max: 1000 } };
  const { spec } = lab.project({ method: 'random', seed: 7, run_cap: 4, command: ['true'], parameters });
  const paramsOf = async (name, ...options) => {
    await lab.json('run', spec, '--name', name, ...options);
    return (await lab.json('export', name)).map(({ params }) => params);
  };
  const [first, again, other] = await Promise.all([
    paramsOf('a'),
    paramsOf('b', '--set', 'concurrency=4'),
    paramsOf('c', '--set', 'seed=8'),
  ]);
  expect(first).toHaveLength(4);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test("a job gets its values, its folder, its variables and the user's environment", async () => {
  const awkward = `a b 'c' "d" %s $(touch pwned) $$(x) \`x\` \\ \n*é`;
  const show = `
    import { readFileSync, writeFileSync } from 'node:fs';
    const params = readFileSync(process.env.LONGHAUL_PARAMS, 'utf8');
    writeFileSync(process.env.LONGHAUL_OUT + '/seen.json', JSON.stringify({ argv: process.argv.slice(2), env: process.env, cwd: process.cwd(), params }));`;
  const project = lab.project(
    {
      method: 'grid',
      parameters: { text: { value: awkward }, rate: { value: 0.00001 } },
      command: ['node', 'show.mjs', '${args}', '${params.text}', '${out}', '$${out}', '', '${envvar:SECRET}'],
      setup: 'export FROM_SETUP=$((1 + 1))',
      env: { FROM_SPEC: 'rate ${params.rate}' },
      timeout: '1h',
      outputs: ['seen.json'],
    },
    { 'show.mjs': show },
  );
  const env = {
    SECRET: 'hunter2',
    TEMPORAL_API_KEY: 'key',
    SLURM_JOB_ID: '5',
    SLURM_NTASKS: '9',
    SLURM_CONF: '/slurm.conf',
  };
  const before = Date.now() / 1000;
  expect(await lab.cli(['run', project.spec], { env })).toMatchObject({ exitCode: 0 });

  const out = join(project.runDir, 'jobs/trial-0001/out');
  const seen = project.record('jobs/trial-0001/out/seen.json');
  expect(seen.argv).toEqual(['--rate=1e-05', `--text=${awkward}`, awkward, out, '${out}', '', 'hunter2']);
  expect(seen.cwd).toBe((await lab.json('status', project.name)).workDir);
  expect(JSON.parse(seen.params)).toEqual({ text: awkward, rate: 0.00001 });
  expect(seen.env).toMatchObject({
    LONGHAUL_OUT: out,
    LONGHAUL_ATTEMPT: '1',
    FROM_SETUP: '2',
    FROM_SPEC: 'rate 1e-05',
    SLURM_CONF: '/slurm.conf',
  });
  expect(Object.keys(seen.env).filter((name) => /^(TEMPORAL|SLURM_(JOB|NTASKS))/.test(name))).toEqual([]);
  expect(Number(seen.env.LONGHAUL_DEADLINE)).toBeGreaterThan(before + 3598);
  expect(Number(seen.env.LONGHAUL_DEADLINE)).toBeLessThan(Date.now() / 1000 + 3601);

  const digest = createHash('sha256')
    .update(readFileSync(join(out, 'seen.json')))
    .digest('hex');
  expect(project.record('jobs/trial-0001/attempt-1.json').outputs).toEqual({ 'seen.json': digest });
  const history = await lab.temporal('workflow', 'show', '--workflow-id', project.name, '--detailed');
  expect(history.stdout).toContain('launchJobs');
  for (const text of [
    history.stdout,
    project.read('jobs/trial-0001/attempt-1.sh'),
    project.read('jobs/trial-0001/attempt-1.json'),
  ]) {
    expect(text).not.toContain('hunter2');
  }
});

describe('metrics', () => {
  const reports = {
    printed: 'echo "epoch=1 loss=3"; echo "loss=1, acc=0.5"; echo loss=2',
    file: `printf '{"step": 1, "loss": 1}\\n{"loss": 2}\\n{"loss": 0.' >>"$LONGHAUL_METRICS"; echo loss=0`,
    diverged: `printf '{"loss": 4}\\n{"loss": NaN, "norm": -Infinity}\\n' >>"$LONGHAUL_METRICS"`,
    infinite: 'echo loss=inf',
    misnamed: 'echo los=1 accuracy=2',
  };
  const sweepBy = async (summary) => {
    const { spec, name } = lab.project({
      method: 'grid',
      metric: { name: 'loss', summary },
      parameters: { script: { values: Object.values(reports) } },
      command: ['sh', '-c', '${params.script}'],
    });
    const { best } = await lab.json('run', spec);
    const trials = await lab.json('export', name);
    return { best, name, ...Object.fromEntries(Object.keys(reports).map((kind, index) => [kind, trials[index]])) };
  };

  test('the best finite value scores a trial, and one that never reports the metric fails', async () => {
    expect(await sweepBy('best')).toMatchObject({
      printed: { state: 'completed', value: 1, metrics: { epoch: 1, loss: 2, acc: 0.5 } },
      file: { value: 1, metrics: { step: 1, loss: 2 } },
      diverged: { value: 4, metrics: { loss: 'NaN', norm: '-Infinity' } },
      infinite: { value: 'Infinity' },
      misnamed: {
        state: 'failed',
        reason: 'never reported loss; it reported los, accuracy (should metric.name be los?)',
      },
    });
  });

  test('with summary: last, NaN is the value, and is never the best', async () => {
    const sweep = await sweepBy('last');
    expect(sweep).toMatchObject({
      printed: { value: 2 },
      diverged: { value: 'NaN' },
      best: { trial: 'trial-0001', value: 2 },
    });
    expect((await lab.cli(['export', sweep.name, '--format', 'csv'])).stdout).toContain('trial-0003,completed,NaN,');
  });
});

test('retries, timeouts, missing outputs and a failing setup each end as they should', async () => {
  const scripts = [
    '[ $LONGHAUL_ATTEMPT = 2 ] && touch $LONGHAUL_OUT/model && echo loss=$LONGHAUL_ATTEMPT',
    'echo loss=1; exit 3',
    `trap "exit 0" TERM; touch $LONGHAUL_OUT/model; echo loss=1; sleep 600 & echo $! >$LONGHAUL_OUT/child; ${reach('timeout')}; wait`,
    'touch $LONGHAUL_OUT/other; echo loss=1',
    'exec no-such-program',
  ];
  const project = lab.project({
    method: 'grid',
    metric: { name: 'loss' },
    parameters: { script: { values: scripts } },
    command: ['sh', '-c', '${params.script}'],
    concurrency: 5,
    retries: 1,
    timeout: '1h',
    outputs: 'model',
  });
  const badSetup = lab.project({ kind: 'job', setup: 'false\necho went on', command: ['echo', 'ran'] });
  const [, failed] = await Promise.all([lab.json('run', project.spec), lab.json('run', badSetup.spec)]);

  expect(await lab.json('export', project.name)).toMatchObject([
    { state: 'completed', value: 2 },
    { state: 'failed', reason: 'exited with code 3, on attempt 2' },
    { state: 'failed', reason: 'ran past its timeout, on attempt 2' },
    { state: 'failed', reason: 'did not write model in ${out}, which holds other, on attempt 2' },
    { state: 'failed', reason: 'exited with code 127 (program not found), on attempt 2' },
  ]);
  expect(isRunning(Number(project.read('jobs/trial-0003/out/child')))).toBe(false);
  expect(failed).toMatchObject({
    state: 'failed',
    failedJob: { job: 'job', logTail: expect.stringMatching(/longhaul: setup failed$/) },
  });
});

test('a trial whose wrapper is killed is lost, its command is ended, and its slot is used again', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(2),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  await lab.json('run', project.spec, '--detach');
  await project.ledger.untilStarted(1);
  project.ledger.open(2);
  process.kill(Number(/wrapper=(\d+)/.exec(project.read('jobs/trial-0001/attempt-1.claim'))[1]), 'SIGKILL');

  await lab.json('wait', project.name);
  expect(await lab.json('export', project.name)).toMatchObject([
    { state: 'failed', reason: 'vanished without an exit record' },
    { state: 'completed' },
  ]);
  expect(isRunning(project.ledger.pidOf('1'))).toBe(false);
});

test('Ctrl-C detaches, logs follow a trial, and cancel leaves no process', async () => {
  const { spec, name, ledger } = lab.project((ledger) => ({
    ...gridOf(9),
    concurrency: 2,
    command: ledger.command('${params.n}', { gated: true, work: 'printf "\\033[31mred\\033[0m loss=1\\n"' }),
  }));
  const running = lab.cli(['run', spec]);
  let printed = '';
  running.stdout.on('data', (chunk) => (printed += chunk));
  await until('it shows progress', () => printed.includes('2 running'));
  running.kill('SIGINT');
  expect(await running).toMatchObject({ exitCode: 130, stderr: expect.stringContaining('Detached') });

  const following = lab.cli(['logs', name, '1', '-f']);
  ledger.open(1);
  expect((await following).stdout).toBe('red loss=1');
  await ledger.untilStarted(3);
  expect(await lab.cli(['cancel', name])).toMatchObject({ exitCode: 0 });
  expect(['2', '3'].map((id) => isRunning(ledger.pidOf(id)))).toEqual([false, false]);
  expect((await lab.json('export', name)).map(({ state }) => state)).toEqual(['completed', 'cancelled', 'cancelled']);
  expect(await lab.cli(['wait', name])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('cancelled') });
});
