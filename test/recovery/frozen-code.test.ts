import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();
const valuesOf = async ({ name }) => (await lab.json('export', name)).map(({ value }) => value);
const script = (base, fails = 0) => `[ $1 != ${fails} ] && echo $1 >>seen.txt && echo loss=$((${base} + $1))`;
const sweep = (count, settings, files) =>
  lab.project(
    (ledger) => ({
      ...gridOf(count),
      command: ledger.command('${params.n}', { gated: true, work: 'sh train.sh $1' }),
      ...settings,
    }),
    files,
  );

test('a checkout changes no trial, a retry runs the fix, and status tells of both versions', async () => {
  const project = sweep(3, {}, { 'train.sh': script(10, 2), '.gitignore': 'runs\nledger*\n' });
  const { spec, name, ledger, dir } = project;
  const git = async (...args) =>
    (await execa('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: dir })).stdout;
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) await git(...args);
  const commit = await git('rev-parse', 'HEAD');
  const { stderr } = await lab.cli(['run', spec, '--detach']);
  await ledger.untilStarted(1);
  await git('rm', 'train.sh');
  ledger.open();

  const first = await lab.json('wait', name);
  expect(first).toMatchObject({ code: { commit, dirty: false }, warnings: [], concurrency: 1 });
  expect([await valuesOf(project), ledger.mostAtOnce()]).toEqual([[11, null, 13], 1]);
  expect(stderr).toContain(`"longhaul concurrency ${name} 4" runs more`);
  expect(stderr).toContain(`by a relative path are in ${first.workDir}`);
  expect(readFileSync(join(first.workDir, 'seen.txt'), 'utf8')).toBe('1\n3\n');

  project.write('train.sh', script(20));
  await lab.json('retry', name);
  await lab.json('wait', name);
  project.write('train.sh', script(30));
  await lab.json('add', name, 'n=4');
  const last = await lab.json('wait', name);
  expect(await valuesOf(project)).toEqual([11, 22, 13, 24]);
  expect(last.code).toEqual({ commit, dirty: true });
  expect(last.warnings).toEqual([
    expect.stringMatching(/different code: .* from trial-0001; .*changes\) from trial-0002/),
  ]);
  expect(readFileSync(join(last.workDir, 'seen.txt'), 'utf8')).toBe('1\n3\n2\n4\n');
  expect(project.read('jobs/trial-0002/attempt-2.sh')).toContain(`"commit":"${commit}","dirty":true`);
});

test('on a running sweep, only the retried trials get the fix', async () => {
  const project = sweep(3, {}, { 'train.sh': script(10, 1) });
  const { spec, name, ledger } = project;
  ledger.open(1);
  await lab.json('run', spec, '--detach');
  await until('the first has failed', async () => (await lab.json('status', name)).counts.failed === 1);
  project.write('train.sh', script(20));
  await lab.json('retry', name);
  ledger.open();
  await lab.json('wait', name);
  expect(await valuesOf(project)).toEqual([21, 12, 13]);
});

test('an absolute path and a setup that changes folder lead to the copy, and data that comes later is found', async () => {
  const project = sweep(1, {}, { 'sub/base.cfg': '10', 'more.cfg': '1', 'sub/train.sh': '' });
  const { spec, name, ledger, dir } = project;
  const work = `until [ -e ../late.csv ]; do sleep 0.1; done; echo loss=$(($(cat base.cfg) + $(cat $MORE) + $(cat ../late.csv)))`;
  const settings = { setup: `cd ${dir}/sub`, env: { MORE: `${dir}/more.cfg` }, command: ledger.command('1', { work }) };
  project.write('spec.yaml', JSON.stringify({ ...gridOf(1), ...settings }));
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  for (const [path, text] of Object.entries({ 'sub/base.cfg': '0', 'more.cfg': '0', 'late.csv': '100' }))
    project.write(path, text);
  expect(await lab.json('wait', name)).toMatchObject({ best: { value: 111 } });
});

test('a retry never freezes code that a pin forbids', async () => {
  const project = sweep(1, { pin: ['train.sh'], max_initial_failures: 0 }, { 'train.sh': script(10, 1) });
  const { spec, name, ledger } = project;
  ledger.open();
  await lab.json('pin', spec);
  await lab.json('run', spec);
  project.write('train.sh', script(20));
  await lab.json('retry', name);
  await until('it has paused', async () => (await lab.json('status', name)).state === 'paused');
  project.write('train.sh', script(10, 1));
  await lab.json('resume', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'failed' });
});

test('where code is not frozen, status says that an edit came between two results', async () => {
  const project = sweep(2, { snapshot: false }, { 'train.sh': script(10) });
  const { spec, name, ledger } = project;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  project.write('train.sh', script(20));
  ledger.open();
  expect((await lab.json('wait', name)).warnings).toEqual([expect.stringContaining('came from different code')]);
  expect(await valuesOf(project)).toEqual([21, 22]);
});
