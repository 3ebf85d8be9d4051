import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { cliPath, gridOf, useLab } from '../support/lab.js';

const lab = useLab();
const echo = { ...gridOf(2), command: ['echo', 'loss=${params.n}'] };

describe('before anything starts', () => {
  const fresh = useLab();
  afterAll(() => expect(existsSync(join(fresh.home, 'service'))).toBe(false));

  test.each([
    [
      'a bad spec',
      'command: [ls]\nmethod: grid\nparameters: {n: {value: 1}}\nconcurrency: 0\n',
      [],
      /^longhaul: \S+spec.yaml:4: concurrency must be a whole number, 1 or more.$/,
    ],
    [
      'a bad --set',
      echo,
      ['--set', 'metric.goal=maximise'],
      /metric.goal \(from --set\) is not a known choice. Did you mean "maximize"\?$/,
    ],
    [
      'a missing program',
      { ...echo, command: ['pyhton'] },
      [],
      /^longhaul: The program pyhton was not found on PATH.[^\n]*$/,
    ],
    [
      'a folder that cannot be made',
      { ...echo, output: 'spec.yaml/out' },
      [],
      /^longhaul: \S+ (lies under|is) a file where a folder should be.[^\n]*$/,
    ],
    ['a folder that holds other files', { ...echo, output: '.' }, [], /holds other files/],
    ['a bad name', echo, ['--name', '../x'], /A run name is up to 80 letters/],
    ['an unknown option', echo, ['--detatch'], /Did you mean --detach/],
  ])('%s exits 2 with its cause', async (_, written, options, message) => {
    const { spec, dir } = fresh.project(written);
    const { exitCode, stderr, stdout } = await fresh.cli(['run', spec, '--json', ...options]);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
    expect(JSON.parse(stdout)).toEqual({ error: expect.any(String) });
    expect(existsSync(join(dir, 'runs'))).toBe(false);
  });

  test('a dry run shows the first jobs of a billion, the bands and the warnings', async () => {
    const thousand = { min: 1, max: 1000 };
    const { spec, dir } = fresh.project({
      program: 'train.py',
      method: 'grid',
      metric: { name: 'loss' },
      early_terminate: { type: 'hyperband', min_iter: 7, max_iter: 19, s: 2 },
      parameters: { a: thousand, b: thousand, c: thousand },
    });
    const { jobs, ...rest } = await fresh.json('run', spec, '--dry-run');
    expect(jobs).toHaveLength(10);
    expect(jobs[1]).toMatchObject({
      params: { a: 1, b: 1, c: 2 },
      argv: ['/usr/bin/env', expect.stringMatching(/^python3?$/), 'train.py', '--a=1', '--b=1', '--c=2'],
    });
    expect(rest).toMatchObject({
      trials: 1e9,
      bands: [2, 6],
      warnings: [expect.stringContaining('min_iter'), expect.stringContaining('was not found')],
    });
    expect(existsSync(join(dir, 'runs'))).toBe(false);
  });

  test('with `when`, Adam gets no momentum flag and no duplicate trials', async () => {
    const momentum = { values: [0.5, 0.9], when: { optimizer: 'sgd' } };
    const { spec } = fresh.project({
      method: 'grid',
      command: ['echo', '${args}'],
      parameters: { momentum, optimizer: { values: ['adam', 'sgd'] } },
    });
    const { jobs } = await fresh.json('run', spec, '--dry-run');
    expect(jobs.map(({ argv }) => argv.slice(1).join(' ')).sort()).toEqual([
      '--momentum=0.5 --optimizer=sgd',
      '--momentum=0.9 --optimizer=sgd',
      '--optimizer=adam',
    ]);
  });

  test('it says which version it is', async () => {
    expect((await lab.cli(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+$/);
  });

  test('help shows examples', async () => {
    for (const args of [['--help'], ['export', '--help']]) {
      expect(await fresh.cli(args)).toMatchObject({
        exitCode: 0,
        stdout: expect.stringMatching(/Examples:\n {2}longhaul /),
      });
    }
  });
});

test('a changed spec shows its difference, while comments and layout do not count', async () => {
  const project = lab.project({ ...echo, output: 'results/first' });
  expect(await lab.json('run', project.spec)).toMatchObject({ dir: join(project.dir, 'results/first') });

  project.write('spec.yaml', `# tidied\n${JSON.stringify({ output: 'results/first', ...echo })}`);
  expect(await lab.cli(['run', project.spec])).toMatchObject({ exitCode: 0 });
  const changed = await lab.cli(['run', project.spec, '--set', 'parameters.n.values=[1, 3]', '--set', 'retries=1']);
  expect(changed).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('- parameters.n.values: [1, 2]\n+ parameters.n.values: [1, 3]\n+ retries: 1\n'),
  });

  expect((await lab.cli(['run', project.spec, '--name', 'second'])).stderr).toContain(`holds the run ${project.name}`);
  expect((await lab.cli(['run', lab.project(echo).spec, '--name', project.name])).stderr).toContain(
    'belongs to the run in',
  );
  expect((await lab.cli(['status', `${project.name}x`])).stderr).toContain(`Did you mean ${project.name}?`);
});

test('a run whose folder was deleted starts anew', async () => {
  const { spec, runDir, ledger } = lab.project((ledger) => ({ kind: 'job', command: ledger.command('job') }));
  await lab.json('run', spec);
  rmSync(runDir, { recursive: true });
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed' });
  expect(ledger.starts()).toEqual(['job', 'job']);
});

test('values stay text in a terminal and in a spreadsheet', async () => {
  const text = '=1+1,"\u001b]0;title\u0007\u001b[2J\u009b';
  const { spec, name, runDir } = lab.project({
    ...echo,
    command: ['echo', 'loss=-1 state=2'],
    parameters: { text: { value: text }, n: { value: -5 } },
  });
  const { stdout } = await lab.cli(['run', spec]);
  expect(stdout).toContain('text==1+1,"\ufffd\n');
  const [{ seconds }] = await lab.json('export', name);
  expect((await lab.cli(['export', name, '--format', 'csv'])).stdout).toBe(
    `trial,state,value,n,text,reason,loss,metrics.state,step,diverged,dir,seconds,gpuHours,commit,last.loss,last.state\n` +
      `trial-0001,completed,-1,-5,"'=1+1,""\ufffd",,-1,2,,False,${runDir}/jobs/trial-0001/out,${seconds},0,,-1,2`,
  );
  expect((await lab.json('export', name))[0].params.text).toBe(text);
});

test('on a terminal, progress is a bar with counts, the best so far and the time left', async () => {
  const { spec, ledger } = lab.project((ledger) => ({
    ...gridOf(2),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true }),
  }));
  ledger.open(1);
  const terminal = execa(
    'script',
    ['-qec', `stty cols 120 rows 40; ${process.execPath} ${cliPath} run ${spec}`, '/dev/null'],
    { env: lab.env, extendEnv: false },
  );
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.includes('best loss=1')) ledger.open();
  });
  await terminal;
  expect(screen).toMatch(/█{12}░{12} 1\/2 trials: .*1 completed +about \w+ left/);
});

test('a run that is typed again without its --set is told what that was', async () => {
  const { spec, name } = lab.project(echo);
  await lab.json('run', spec, '--set', 'parameters.n={values: [7]}');
  const { exitCode, stderr } = await lab.cli(['run', spec]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(`It was given --set 'parameters.n={values: [7]}'\n`);
  expect(stderr).toContain(`"longhaul wait ${name}" follows it`);
});
