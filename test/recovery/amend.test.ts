import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();

const edit = (project, change) =>
  project.write('spec.yaml', JSON.stringify({ ...JSON.parse(readFileSync(project.spec, 'utf8')), ...change }));

test('a grid that is widened mid-run, and again after its end, runs every point once', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(3),
    concurrency: 2,
    command: [...ledger.command('${params.n}', { gated: true, work: 'echo loss=$((10 - $1)) tag=$TAG' })],
    env: { TAG: 1 },
  }));
  const { ledger, name } = project;
  await lab.json('run', project.spec, '--detach');
  ledger.open('1');
  await ledger.untilStarted(3);

  edit(project, { parameters: { n: { values: [2, 3, 4, 5] } }, env: { TAG: 2 } });
  expect((await lab.cli(['run', project.spec])).stderr).toContain(`"longhaul amend ${name}" makes the change`);
  const dry = await lab.cli(['amend', name, '--dry-run']);
  expect(dry.stdout).toMatch(/- parameters.n.values: \[1, 2, 3]\n\+ parameters.n.values: \[2, 3, 4, 5]/);
  expect(dry.stdout).toMatch(/2 new trials will run[^]*2 running jobs will finish as launched/);
  expect((await lab.json('status', name)).revision).toBe(1);

  await lab.kill('worker');
  expect(await lab.json('amend', name)).toMatchObject({
    revision: 2,
    changes: [{ key: 'parameters.n.values' }, { key: 'env.TAG' }],
  });
  await lab.blackout();
  ledger.open();
  const ended = await lab.json('run', project.spec);
  expect(ended).toMatchObject({ state: 'completed', total: 5, best: { params: { n: 5 } } });
  expect((await lab.json('export', name)).map(({ metrics }) => metrics.tag)).toEqual([1, 1, 1, 2, 2]);
  expect(JSON.stringify(ended.amendments)).not.toContain('\\"2\\"');

  // The winner is on the edge, and the command that status gives is one that works.
  const [, set] = /upper edge of n.* --set '(.*)'$/.exec(ended.notes.at(-1));
  expect(await lab.json('amend', name, '--set', set)).toMatchObject({ revision: 3, goesOn: true });
  await lab.kill('server');
  expect(await lab.json('run', project.spec)).toMatchObject({ state: 'completed', best: { params: { n: 6 } } });
  expect(ledger.starts().sort()).toEqual(['1', '2', '3', '4', '5', '6']);
});

test('a misspelt metric is mended with no job run again, and the sweep goes on', async () => {
  const work = 'echo val_acc=0.$1; echo val_acc=0.0$((9 - $1))';
  const project = lab.project((ledger) => ({
    ...gridOf(7),
    metric: { name: 'val_acu', goal: 'maximize' },
    max_initial_failures: 3,
    concurrency: 1,
    command: ledger.command('${params.n}', { work }),
  }));
  const { ledger, name } = project;
  expect((await lab.json('run', project.spec)).state).toBe('failed');

  await lab.blackout();
  const { effects } = await lab.json('amend', name, '--set', 'metric.name=val_acc');
  expect(effects[0]).toMatch(/scores 3 finished trials again.*The best is trial-0003, with val_acc=0.3/);
  await lab.blackout();
  lab.deleteDatabase();
  expect(await lab.json('wait', name)).toMatchObject({
    state: 'completed',
    counts: { completed: 7, failed: 0 },
    best: { value: 0.7 },
  });

  expect(await lab.json('amend', name, '--set', 'metric.summary=last')).toMatchObject({ goesOn: false });
  expect(await lab.json('best', name)).toMatchObject([{ trial: 'trial-0001', value: 0.08 }]);
  const slip = await lab.cli(['amend', name, '--set', 'metric.name=val_ac']);
  expect([slip.exitCode, slip.stderr]).toEqual([
    2,
    expect.stringMatching(/No finished trial would have a score.*val_acc\?/),
  ]);
  expect(ledger.starts()).toEqual(['1', '2', '3', '4', '5', '6', '7']);
});

test('a lucky seed loses to confirm', async () => {
  // Point 2 is truly the best. Point 3 is lucky with seed 0, and only then.
  const work = 'case $1 in 3-0) echo loss=0.1;; 3-*) echo loss=9;; 2-*) echo loss=2.$${1#*-};; *) echo loss=5;; esac';
  const project = lab.project((ledger) => ({
    ...gridOf(4),
    confirm: { top: 2, seeds: 3 },
    concurrency: 2,
    command: ledger.command('${params.n}-${seed}', { gated: true, work }),
  }));
  const { ledger, name } = project;
  await lab.json('run', project.spec, '--detach');
  for (const n of [1, 2, 3, 4]) ledger.open(`${n}-0`);
  await ledger.untilStarted(6);
  expect(await lab.json('status', name)).toMatchObject({ total: 10, best: { params: { n: 3 } } });
  await lab.blackout();
  ledger.open();

  expect(await lab.json('wait', name)).toMatchObject({
    state: 'completed',
    best: { params: { n: 2 }, n: 3, confirmed: true },
  });
  expect(ledger.starts().sort()).toEqual(['1-0', '2-0', '2-1', '2-2', '2-3', '3-0', '3-1', '3-2', '3-3', '4-0']);
  const [winner] = await lab.json('best', name);
  expect([winner.value, winner.sd]).toEqual([expect.closeTo(2.2), expect.closeTo(0.1)]);
  const query = await lab.temporal('workflow', 'query', '--workflow-id', name, '--name', 'status', '--output', 'json');
  expect(JSON.parse(query.stdout).queryResult[0].best.trial).toBe(winner.trial);
  expect(
    (await lab.cli(['export', name, '--by-point', '--format', 'markdown'])).stdout.split('\n').slice(0, 4),
  ).toEqual(['| params.n | n | loss |', '| ---: | ---: | ---: |', '| 2 | 3 | 2.20 ± 0.10 |', '| 3 | 3 | 9 ± 0 |']);
});

test('new code, variables, limits and retries reach what starts next, and two amendments at once both count', async () => {
  const script = (version) =>
    `#!/bin/sh\necho "start $1 $$" >>ledger\n[ $1 != 2 ] || [ $LONGHAUL_ATTEMPT = 3 ] || exit 1\nls $LONGHAUL_OUT | grep -q saved && exit 7\ntouch $LONGHAUL_OUT/saved\necho loss=$1 version=${version} shell=\${FROM_SHELL:-0}\n`;
  const project = lab.project(
    { ...gridOf(2), concurrency: 1, command: ['./train.sh', '${params.n}'] },
    { 'train.sh': script(1), ledger: '' },
  );
  const { ledger, name } = project;
  await lab.json('run', project.spec);

  project.write('train.sh', script(2));
  project.write('other.sh', script(3));
  expect((await lab.cli(['amend', name, '--set', 'command=[./other.sh]'])).stderr).toMatch(
    /does not have .*other.sh. Add --code/,
  );
  const both = await Promise.all([
    lab.json('amend', name, '--set', 'retries=1'),
    lab
      .cli(['amend', name, '--code', '--env', '--json'], { env: { FROM_SHELL: '5' } })
      .then(({ stdout }) => JSON.parse(stdout)),
  ]);
  expect(both.map(({ revision }) => revision).sort()).toEqual([2, 3]);
  expect(JSON.stringify(both)).toContain('"FROM_SHELL"');
  expect((await lab.json('status', name)).state).toBe('completed');

  const added = await lab.json('add', name, 'n=3');
  expect(added.trials).toEqual(['trial-0003']);
  expect(await lab.json('wait', name, '3')).toMatchObject({
    trial: 'trial-0003',
    state: 'completed',
    metrics: { version: 2, shell: 5 },
  });
  await lab.json('retry', name);
  await lab.json('retry', name, '1', '--again');
  await lab.json('wait', name);
  expect((await lab.json('export', name)).map(({ state, metrics }) => [state, metrics.version])).toEqual(
    Array(3).fill(['completed', 2]),
  );
  expect(ledger.starts().sort()).toEqual(['1', '1', '2', '2', '2', '3']);
  expect(existsSync(join(project.runDir, 'jobs/trial-0001/out.round-1/saved'))).toBe(true);
});

test('a job that waits for a core is submitted again, however often, and one that runs is left alone', async () => {
  const wide = { cpus: availableParallelism() };
  const hog = lab.project((ledger) => ({
    kind: 'job',
    resources: wide,
    command: ledger.command('hog', { gated: true }),
  }));
  const project = lab.project((ledger) => ({
    ...gridOf(1),
    resources: { cpus: 1 },
    command: ledger.command('1', { work: 'echo loss=$LOSS' }),
    env: { LOSS: 0 },
  }));
  await lab.json('run', hog.spec, '--detach');
  await hog.ledger.untilStarted(1);
  await lab.json('run', project.spec, '--detach');
  for (const attempt of [1, 2, 3, 4]) {
    await until('it waits', () => project.read(`jobs/trial-0001/attempt-${attempt}.sh`));
    await lab.json('amend', project.name, '--set', `env.LOSS=${attempt}`);
  }
  await until('it waits by the last', () => project.read('jobs/trial-0001/attempt-5.sh'));
  await lab.json('amend', hog.name, '--set', 'timeout=1ms');
  hog.ledger.open();
  expect(await lab.json('wait', hog.name)).toMatchObject({ state: 'completed', steps: [{ attempts: 1 }] });
  expect(await lab.json('wait', project.name)).toMatchObject({ state: 'completed', best: { value: 4 } });
  expect(project.ledger.starts()).toEqual(['1']);
});

test('a budget ends a trial that overruns it, and raising it runs that trial again', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(3),
    concurrency: 1,
    budget: { job_hours: 1 / 3600 },
    command: ledger.command('${params.n}', { gated: true }),
  }));
  const { ledger, name } = project;
  const ended = await lab.json('run', project.spec);
  expect(ended).toMatchObject({
    state: 'completed',
    reason: 'The budget has no room for more. To go on, raise it with "longhaul amend".',
    counts: { cancelled: 1 },
  });
  expect(ended.budget.shareUsed).toBeGreaterThanOrEqual(1.1);
  expect((await lab.cli(['retry', name, '1'])).stderr).toContain('Raise it first');

  ledger.open();
  await lab.json('amend', name, '--set', 'budget.job_hours=1');
  const { counts, usage } = await lab.json('wait', name);
  expect([counts.completed, ledger.starts()]).toEqual([3, ['1', '1', '2', '3']]);
  const seconds = (await lab.json('export', name)).map((row) => row.seconds);
  expect(seconds[0]).toBeGreaterThan(1.1);
  expect(usage.jobHours * 3600).toBeCloseTo(seconds[0] + seconds[1] + seconds[2]);
});

test('an eval is given its pattern and more models, and a zoo more games or less time', async () => {
  const models = { 'a/m1.txt': '1', 'a/m2.txt': '3', 'b/m3.txt': '2' };
  const evaluation = lab.project(
    (ledger) => ({
      kind: 'eval',
      models: 'a/*.txt',
      settle: 0,
      metric: 'accuracy',
      command: [...ledger.command('${model_name}', { work: 'echo "got $(cat $2) right!"' }), '${model}'],
    }),
    models,
  );
  expect((await lab.json('run', evaluation.spec)).state).toBe('failed');
  await lab.json(
    'amend',
    evaluation.name,
    '--set',
    "metrics_pattern='got (?P<accuracy>\\d+)'",
    '--set',
    'models="*/*.txt"',
  );
  expect(await lab.json('wait', evaluation.name)).toMatchObject({
    state: 'completed',
    counts: { completed: 3 },
    best: { value: 3 },
  });
  expect(evaluation.ledger.starts()).toHaveLength(3);
  expect((await lab.cli(['best', evaluation.name, '--path'])).stdout).toBe(join(evaluation.dir, 'a/m2.txt'));

  const command = [
    'sh',
    '-c',
    `echo "{\\"result\\": $(($(cat $0) > $(cat $1)))}" >$2/games.jsonl`,
    '${first}',
    '${second}',
    '${out}',
  ];
  const zoo = lab.project(
    { kind: 'zoo', models: 'a/*.txt', settle: 0, max_games: 2, match: { games: 1, command } },
    models,
  );
  await lab.json('run', zoo.spec);
  await lab.json('amend', zoo.name, '--set', 'max_games=6');
  expect(await lab.json('wait', zoo.name)).toMatchObject({ state: 'completed', games: 6 });
  expect(await lab.json('best', zoo.name)).toMatchObject([{ trial: 'm2' }]);
  await lab.json('amend', zoo.name, '--set', 'max_games=null');
  await lab.json('amend', zoo.name, '--set', 'budget=1s');
  expect(await lab.json('wait', zoo.name)).toMatchObject({
    state: 'completed',
    reason: 'The budget has no room for more. To go on, raise it with "longhaul amend".',
  });
});
