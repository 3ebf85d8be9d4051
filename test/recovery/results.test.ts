import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { useLab } from '../support/lab.js';

const lab = useLab();

test('a winner is taken from a sweep, the rest is cleaned away, and the run is removed', async () => {
  const work = `head -c 1000 /dev/zero >model.bin; ln -s "$2" data; printf 'loss,size\\n%s,%s\\n' $1 $((9 - $1)) >m.csv`;
  const project = lab.project(
    (ledger) => ({
      method: 'grid',
      metric: { name: 'loss' },
      parameters: { n: { values: [1, 2, 3, 4] }, tag: { value: "it's $HOME" } },
      concurrency: 4,
      cwd: '${out}',
      outputs: ['model.bin'],
      metrics_from: 'm.csv',
      command: [
        ...ledger.command('${params.n}', { gated: true, work }),
        join(ledger.dir, 'data'),
        '--tag',
        '${params.tag}',
      ],
    }),
    { 'data/precious': 'x', '.gitignore': 'ledger*' },
  );
  const { ledger, name, dir, runDir } = project;
  const git = async (...args) =>
    (await execa('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: dir })).stdout;
  const kept = (trial) => readdirSync(join(runDir, `jobs/trial-000${trial}/out`)).sort();
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'first');
  await lab.json('run', project.spec, '--detach');
  for (const trial of ['1', '2', '3']) ledger.open(trial);
  for (const trial of ['1', '2', '3']) await lab.json('wait', name, trial);
  await ledger.untilStarted(4);
  writeFileSync(join(runDir, 'jobs/trial-0004/out/checkpoint'), '');

  expect((await lab.cli(['rm', name, '--yes'])).stderr).toContain('is running. End it first');
  const dry = await lab.json('clean', name, '--keep-best', '1', '--dry-run');
  expect([dry.cleaned.map(({ trial }) => trial), kept(2)]).toEqual([
    ['trial-0002', 'trial-0003'],
    ['data', 'm.csv', 'model.bin'],
  ]);
  ledger.open();
  await lab.json('wait', name);
  expect(await git('status', '--porcelain')).toBe('');
  expect((await lab.json('export', name))[0]).toMatchObject({ commit: await git('rev-parse', 'HEAD'), gpuHours: 0 });
  const { stdout: args } = await lab.cli(['best', name, '--args']);
  expect((await execa('sh', ['-c', `printf '%s\\n' ${args}`])).stdout.split('\n')).toEqual([
    '1',
    '--tag',
    "it's $HOME",
  ]);

  const { freedBytes } = await lab.json('clean', name, '--keep-best', '2');
  expect(freedBytes).toBe(2 * (1000 + join(dir, 'data').length));
  expect([kept(2), kept(3), readdirSync(join(dir, 'data'))]).toEqual([
    ['data', 'm.csv', 'model.bin'],
    ['m.csv'],
    ['precious'],
  ]);
  expect(await lab.json('verify', name)).toMatchObject({
    ok: true,
    cleaned: [3, 4].map((n) => `jobs/trial-000${n}/out/model.bin`),
  });
  rmSync(join(runDir, 'jobs/trial-0002/out/model.bin'));
  expect((await lab.json('verify', name)).problems).toEqual([
    expect.stringContaining('trial-0002/out/model.bin is missing'),
  ]);

  // What was kept is enough to score by another metric, whose winner has no outputs left.
  await lab.json('amend', name, '--set', 'metric.name=size');
  expect((await lab.cli(['best', name, '--path'])).stderr).toMatch(/trial-0004 was best, but .* is cleaned/);

  const asked = await lab.cli(['rm', name]);
  expect([asked.exitCode, asked.stderr, existsSync(runDir)]).toEqual([
    2,
    expect.stringContaining(`would remove ${runDir}`),
    true,
  ]);
  await lab.json('rm', name, '--yes');
  expect([readdirSync(join(dir, 'runs')), readFileSync(join(dir, 'data/precious'), 'utf8')]).toEqual([[], 'x']);
  expect(await lab.json('run', project.spec)).toMatchObject({ state: 'completed', revision: 1 });
});
