import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { recordRequest } from '../../kinds/requests.js';
import { RunFolder } from '../../store/run-folder.js';
import { gridOf, isRunning, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const statesOf = async (name) => (await lab.json('export', name)).map(({ state }) => state);
const untilCompleted = (name, count) =>
  until(`${count} trials are scored`, async () => (await lab.json('status', name)).counts.completed >= count);
const gated = (count, more = {}) =>
  lab.project((ledger) => ({
    ...gridOf(count),
    concurrency: 2,
    command: ledger.command('${params.n}', { gated: true }),
    ...more,
  }));

test('pause starts nothing new, even with a new database, and resume goes on', async () => {
  const { spec, name, ledger } = gated(5);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  expect(await lab.json('pause', name)).toMatchObject({ state: 'paused' });
  ledger.open(1);
  await untilCompleted(name, 1);

  await lab.blackout();
  lab.deleteDatabase();
  expect(await lab.json('run', spec, '--detach')).toMatchObject({ state: 'paused' });
  ledger.open();
  await untilCompleted(name, 2);
  expect(ledger.starts()).toHaveLength(2);

  await lab.json('resume', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 5 } });
});

test('stop lets the running trials finish, and extend then adds exactly as many as it is asked to', async () => {
  const { spec, name, ledger } = gated(9);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  await lab.json('stop', name);
  ledger.open();
  expect(await lab.cli(['wait', name])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('stopped') });
  expect(await statesOf(name)).toEqual(['completed', 'completed']);
  expect(await lab.cli(['pause', name])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is stopped, so it cannot do that'),
  });

  await lab.json('extend', name, '--trials', '3');
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', total: 5 });
  expect(ledger.starts().sort()).toEqual(['1', '2', '3', '4', '5']);
});

test('one retry after the end runs exactly the failed trials, with their values and within the limit', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(12),
    concurrency: 2,
    command: ledger.command('${params.n}', {
      work: 'sleep 0.1; [ $1 -le 2 ] || [ -e mended ] || exit $(($1 % 2)); echo loss=$1',
    }),
  }));
  const { spec, name, ledger } = project;
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed', counts: { completed: 2, failed: 10 } });

  project.write('mended', '');
  await lab.json('retry', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 12, failed: 0 } });
  expect(
    ledger
      .starts()
      .slice(12)
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  expect(ledger.mostAtOnce()).toBe(2);
  expect(await lab.cli(['retry', name])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('nothing failed'),
  });
  expect(await lab.cli(['extend', name, '--trials', '1'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('covers all 12 trials'),
  });
});

test('one trial can be cancelled and run again, one added, and the concurrency changed', async () => {
  const { spec, name, ledger } = gated(4);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  await lab.json('cancel', name, '1');
  expect([isRunning(ledger.pidOf('1')), isRunning(ledger.pidOf('2'))]).toEqual([false, true]);
  await ledger.untilStarted(3);

  await lab.json('add', name, 'n=99');
  await lab.json('concurrency', name, '4');
  await ledger.untilStarted(5);
  expect(ledger.starts().slice(3).sort()).toEqual(['4', '99']);
  ledger.open();
  await lab.json('wait', name);
  expect(await statesOf(name)).toEqual(['cancelled', 'completed', 'completed', 'completed', 'completed']);

  await lab.json('retry', name, 'trial-0001');
  expect(await lab.json('wait', name)).toMatchObject({ counts: { completed: 5 } });
  expect(await lab.cli(['add', name, 'm=1'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "n"'),
  });
});

test('a sweep whose first five trials fail starts no more and shows why, and goes on once they are mended', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(8),
    concurrency: 1,
    command: ledger.command('${params.n}', {
      work: '[ -e mended ] || { echo "No module named torch" >&2; exit 1; }; echo loss=1',
    }),
  }));
  const { exitCode, stdout } = await lab.cli(['run', project.spec]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/The first 5 trials all failed[^]*exited with code 1[^]*No module named torch/);
  expect(project.ledger.starts()).toHaveLength(5);

  project.write('mended', '');
  await lab.json('retry', project.name);
  expect(await lab.json('wait', project.name)).toMatchObject({ state: 'completed', counts: { completed: 8 } });
});

test('metric.target ends the sweep, and extend overrules it', async () => {
  const { spec, name } = lab.project({
    ...gridOf(9),
    metric: { name: 'score', goal: 'Maximize', target: 3 },
    concurrency: 1,
    command: ['echo', 'score=${params.n}'],
  });
  expect(await lab.json('run', spec)).toMatchObject({
    state: 'completed',
    reason: 'trial-0003 reached metric.target.',
    counts: { completed: 3 },
  });
  await lab.json('extend', name, '--trials', '2');
  expect(await lab.json('wait', name)).toMatchObject({ counts: { completed: 5 } });
});

test('repeats get a seed each, and the best point is the one with the best mean', async () => {
  const { spec, name } = lab.project({
    ...gridOf(2),
    repeats: 2,
    command: ['sh', '-c', 'case ${params.n}${seed} in 10) echo loss=0 ;; 11) echo loss=10 ;; *) echo loss=3 ;; esac'],
  });
  expect(await lab.json('run', spec)).toMatchObject({ best: { value: 3, params: { n: 2 } } });
  expect((await lab.json('export', name)).map(({ params, seed }) => [params.n, seed])).toEqual([
    [1, 0],
    [1, 1],
    [2, 0],
    [2, 1],
  ]);
});

test('Hyperband kills a trial that falls behind, and records its band, value and threshold', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(4),
    concurrency: 1,
    early_terminate: { type: 'hyperband', min_iter: 2, eta: 3 },
    // The last trial would never end by itself.
    command: ledger.command('${params.n}', {
      work: 'l=$(($1 == 4 ? 50 : 10 - $1)); echo loss=$l; echo loss=$l; [ $1 != 4 ] || sleep 600',
    }),
  }));
  expect(await lab.json('run', project.spec)).toMatchObject({
    state: 'completed',
    counts: { completed: 3, pruned: 1 },
  });
  expect(project.record('jobs/trial-0004/stop.json')).toMatchObject({
    state: 'pruned',
    band: 2,
    value: 50,
    threshold: 8,
  });
  expect((await lab.json('export', project.name))[3]).toMatchObject({
    value: 50,
    reason: expect.stringMatching(/band 2.*value 50.*threshold 8/),
  });
  expect(project.record('jobs/trial-0004/attempt-1.json').reason).toMatch(/band 2/);
  expect(isRunning(project.ledger.pidOf('4'))).toBe(false);
});

test.each(['random', 'bayes'])('%s gives the same trials with and without a kill at trial 7 of 20', async (method) => {
  const project = lab.project((ledger) => ({
    method,
    seed: 3,
    run_cap: 20,
    concurrency: 1,
    metric: { name: 'loss' },
    parameters: { x: { min: -1000, max: 1000 }, y: { min: 0.5, max: 1.5 } },
    command: ledger.command('${params.x}', {
      work: 'case $LONGHAUL_OUT in *killed*/trial-0007/out) until [ -e go ]; do sleep 0.05; done ;; esac; echo loss=$(($1 * $1))',
    }),
  }));
  await lab.json('run', project.spec, '--name', `${method}-whole`);
  await lab.json('run', project.spec, '--name', `${method}-killed`, '--detach');
  await project.ledger.untilStarted(27);
  await lab.kill('worker');
  project.write('go', '');
  await lab.json('wait', `${method}-killed`);

  const [whole, killed] = await Promise.all(
    ['whole', 'killed'].map(async (run) => (await lab.json('export', `${method}-${run}`)).map(({ params }) => params)),
  );
  expect(killed).toEqual(whole);
  expect(project.ledger.starts()).toHaveLength(40);
});

test('up takes up a finished run that was given more to do while its wake-up call was lost', async () => {
  const { spec, name, ledger, runDir } = lab.project((ledger) => ({
    ...gridOf(2),
    run_cap: 1,
    command: ledger.command('${params.n}'),
  }));
  await lab.json('run', spec);
  await lab.temporal('workflow', 'result', '--workflow-id', name);
  await recordRequest(RunFolder.open(runDir), { type: 'extend', argument: '1' });
  await lab.json('up');
  await ledger.untilEnded(2);
  expect(ledger.starts()).toEqual(['1', '2']);
});

test('a run that waits for its last job still hears a cancel signal', async () => {
  const { spec, name, ledger, runDir } = gated(2);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(2);
  const workflow = (verb, ...args) => lab.temporal('workflow', verb, '--workflow-id', name, ...args);
  // With its values gone the second trial is given up, so the procedure ends while its job runs.
  await lab.blackout();
  lab.deleteDatabase();
  for (const path of ['jobs/trial-0002/trial.json', 'trials.txt']) rmSync(join(runDir, path));
  await lab.json('up');
  ledger.open(1);
  await until('it is closing', async () => (await workflow('describe')).stdout.includes('closeRun'));
  await workflow('signal', '--name', 'cancel');
  expect(await lab.json('wait', name)).toMatchObject({ state: 'cancelled' });
  expect(isRunning(ledger.pidOf('2'))).toBe(false);
});
