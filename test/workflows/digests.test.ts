import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

test('a pinned probe-train run leaves a receipt that verify checks with no server', async () => {
  const big = 'x'.repeat(9 * 1024 * 1024);
  const project = lab.project(
    {
      kind: 'probe-train',
      budget: '1h',
      notes: { test_evaluated: false },
      pin: ['train.sh', 'data/'],
      schedule: { max_updates: 1000, validations: 4 },
      probe: {
        command: [
          'sh',
          '-c',
          'touch $LONGHAUL_OUT/weights; echo \'{"seconds_per_update": 0.5}\' >$LONGHAUL_OUT/probe.json',
        ],
        metrics_from: 'probe.json',
      },
      train: {
        command: ['./train.sh', '${max_updates}', '${schedule_steps}', '${warmup_steps}', '${validation_every_steps}'],
      },
    },
    {
      'train.sh': '#!/bin/sh\nls $LONGHAUL_OUT >listing; printf weights >$LONGHAUL_OUT/model\n',
      'data/big': big,
      'data/odd \\ name\n': 'odd',
    },
  );
  const { spec, name, dir } = project;
  expect(await lab.cli(['run', spec])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('longhaul pin') });
  const lock = await lab.json('pin', spec);
  expect(lock).toEqual({ path: `${spec}.lock`, files: 4, sha256: sha256(readFileSync(`${spec}.lock`)) });
  expect(await execa('sha256sum', ['--check', '--strict', 'spec.yaml.lock'], { cwd: dir })).toMatchObject({
    exitCode: 0,
  });

  expect(await lab.cli(['run', spec, '--expect', sha256('')])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`expected ${sha256('')}, found ${lock.sha256}`),
  });
  project.write('data/new', '');
  expect(await lab.cli(['run', spec])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('data/new was added'),
  });
  expect(existsSync(project.runDir)).toBe(false);
  rmSync(join(dir, 'data/new'));

  expect(await lab.json('run', spec, '--expect', lock.sha256)).toMatchObject({ state: 'completed' });
  expect(project.read('../../listing')).toBe('');
  expect(project.record('receipt.json')).toMatchObject({
    notes: { test_evaluated: false },
    lockSha256: lock.sha256,
    inputs: { 'data/big': sha256(big) },
    budget: { seconds: 3600, secondsLeft: expect.any(Number) },
    schedule: { max_updates: 1000, measurements: { seconds_per_update: 0.5 } },
    jobs: [{ key: 'probe' }, { key: 'train', argv: ['./train.sh', '1000', '1000', '20', '250'] }],
    outputs: { 'jobs/train/out/model': sha256('weights') },
  });

  await lab.cli(['down']);
  expect(await lab.json('verify', name)).toMatchObject({ ok: true, files: 6 });
  project.write(`runs/${name}/jobs/train/out/model`, 'forged');
  renameSync(join(dir, 'data/big'), join(dir, 'big'));
  const { exitCode, stdout } = await lab.cli(['verify', project.runDir]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(
    `jobs/train/out/model has changed: expected ${sha256('weights')}, found ${sha256('forged')}`,
  );
  expect(stdout).toContain('data/big is missing');
});

test('a change in the middle of a sweep pauses it, and fails no trial', async () => {
  const project = lab.project(
    (ledger) => ({
      ...gridOf(3),
      concurrency: 1,
      pin: 'data.txt',
      command: ledger.command('${params.n}', { gated: true }),
    }),
    { 'data.txt': 'a' },
  );
  const { spec, name, ledger } = project;
  await lab.json('pin', spec);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  project.write('data.txt', 'b');
  ledger.open();
  await until('it has paused', () => project.read('events/0001.json'));
  expect(await lab.json('status', name)).toMatchObject({
    state: 'paused',
    reason: expect.stringContaining(`data.txt has changed: expected ${sha256('a')}, found ${sha256('b')}`),
  });
  expect(ledger.starts()).toEqual(['1']);

  project.write('data.txt', 'a');
  await lab.json('resume', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', counts: { completed: 3 } });
});

test('a snapshot keeps later edits out, while other relative paths still work', async () => {
  const project = lab.project(
    (ledger) => ({
      ...gridOf(2),
      concurrency: 1,
      snapshot: ['src/model'],
      command: ledger.command('${params.n}', { gated: true, work: 'sh src/model/train.sh' }),
    }),
    {
      'src/model/train.sh': 'echo loss=1 other=$(cat src/other) data=$(cat data/value)',
      'src/other': '2',
      'data/value': '3',
    },
  );
  await lab.json('run', project.spec, '--detach');
  project.write('src/model/train.sh', 'echo loss=100');
  project.ledger.open();
  await lab.json('wait', project.name);
  expect((await lab.json('export', project.name)).map(({ metrics }) => metrics)).toEqual(
    Array(2).fill({ loss: 1, other: 2, data: 3 }),
  );
});
