import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { restore } from '../histories/restore.js';
import { useLab } from '../support/lab.js';
import { until } from '../support/until.js';

const lab = useLab();

const startsIn = ({ ledger }) => readFileSync(ledger.path, 'utf8').split('\n').slice(0, -1);

/** Brings the jobs that were live back to life, each under the very script that it was launched with. */
async function reviveJobs({ project, dir }) {
  const stems = (ending) => globSync(`**/attempt-*${ending}`, { cwd: dir }).map((path) => path.replace(ending, ''));
  const live = stems('.claim').filter((stem) => !stems('.exit').includes(stem));
  project.write('ledger', '');
  const jobs = live.map((stem) => {
    rmSync(join(dir, `${stem}.claim`));
    mkdirSync(join(dir, stem, '../out'), { recursive: true });
    const script = readFileSync(join(dir, `${stem}.sh`), 'utf8').replace(/^(deadline_ms|start_by_ms)=\d+$/gm, '$1=');
    project.write(join('runs', basename(dir), `${stem}.sh`), script);
    return execa('sh', [join(dir, `${stem}.sh`)], { stdio: 'ignore', reject: false });
  });
  await until('they are live', () => startsIn(project).length === live.length);
  return jobs;
}

test("a sweep in the first format goes on under today's code, and keeps what it had finished", async () => {
  const { spec, results } = restore(lab, 'format-1/sweep.folder.json');
  await lab.json('run', spec, '--name', 'sweep');
  await lab.json('retry', 'sweep');
  await lab.json('wait', 'sweep');
  const [first, second, third] = await lab.json('export', 'sweep');
  expect([first, third]).toMatchObject([results[0], results[2]]);
  expect(second.reason).toMatch(/on attempt 2/);
});

const trials = (count) => ({ counts: { completed: count } });

test.each([
  { name: 'live', starts: ['bb', 'ccc', 'dddd'], end: { ...trials(4), best: { value: 1, params: { norm: null } } } },
  { name: 'paused', request: ['resume'], starts: ['ccc'], end: trials(3) },
  { name: 'cancelled', request: ['retry', '2'], starts: ['bb'], end: trials(2) },
  { name: 'retried', starts: ['flaky'], end: trials(2) },
  { name: 'continued', starts: ['ii', 'jjj', 'kkkk'], end: trials(11) },
  { name: 'notice', starts: ['ended'], end: { steps: [{ outcome: 'succeeded', attempts: 1 }] } },
  { name: 'tick', starts: ['m2', 'm3'], end: { counts: { completed: 3 } } },
  { name: 'live-zoo', starts: ['pair-0002-1', 'pair-0002-2', 'pair-0003-1', 'pair-0003-2'], end: { games: 12 } },
  { name: 'live-training', starts: ['10'], end: { steps: [{ attempts: 1 }, { outcome: 'succeeded', attempts: 1 }] } },
])('the run $name, in the first format, finishes and repeats nothing', async ({ name, request, starts, end }) => {
  const restored = restore(lab, `format-1/${name}.folder.json`);
  const jobs = await reviveJobs(restored);
  const attach = await lab.cli(['run', restored.spec, '--name', name, '--detach']);
  expect(attach.stderr).toBe('');
  if (request) await lab.json(request[0], name, ...request.slice(1));
  restored.project.write('open', '');

  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed', ...end });
  expect(startsIn(restored.project).sort()).toEqual(starts);
  await Promise.all(jobs);
  // Hydra's macros print values as they did when the run started.
  for (const script of globSync('jobs/trial-*/*.sh', { cwd: restored.dir, absolute: true }))
    expect(readFileSync(script, 'utf8')).toContain('"norm=None"');
});

test('a sweep in the first format is amended with its jobs alive, and keeps the meaning that it started with', async () => {
  await lab.cli(['rm', 'live', '--yes']);
  const restored = restore(lab, 'format-1/live.folder.json');
  const jobs = await reviveJobs(restored);
  await lab.json('run', restored.spec, '--name', 'live', '--detach');
  const { revision } = await lab.json(
    'amend',
    'live',
    '--set',
    'parameters.id.values=[a, bb, ccc, dddd, eeeee]',
    '--set',
    'metric.goal=maximize',
  );
  await lab.blackout();
  restored.project.write('open', '');

  expect(await lab.json('wait', 'live')).toMatchObject({
    state: 'completed',
    revision,
    ...trials(5),
    best: { value: 5 },
  });
  expect(startsIn(restored.project).sort()).toEqual(['bb', 'ccc', 'dddd', 'eeeee']);
  await Promise.all(jobs);
  expect(readFileSync(join(restored.dir, 'jobs/trial-0005/attempt-1.sh'), 'utf8')).toContain('"norm=None"');
  // The release that wrote the folder would go on by the first spec, so it must now refuse it.
  expect(JSON.parse(readFileSync(join(restored.dir, 'run.json'), 'utf8')).format).toBe(2);
  expect((await lab.json('export', 'live')).map(({ seconds }) => seconds > 0)).toEqual(Array(5).fill(true));
});
