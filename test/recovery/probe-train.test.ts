import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning, useLab } from '../support/lab.js';
import { reach, useGatedLimits } from '../support/time-limits.js';
import { until } from '../support/until.js';

const lab = useLab(useGatedLimits());
const noteDeadline = 'echo $LONGHAUL_DEADLINE >>deadlines';

function guarded(more = {}, train = 'echo weights >$LONGHAUL_OUT/model') {
  return lab.project(
    (ledger) => ({
      kind: 'probe-train',
      budget: '1h',
      probe: {
        command: ledger.command('probe', {
          gated: true,
          work: `${noteDeadline}; touch $LONGHAUL_OUT/weights; echo seconds_per_update=0.5`,
        }),
      },
      train: {
        command: [...ledger.command('train', { gated: true, work: `${noteDeadline}; ${train}` }), '${max_updates}'],
      },
      ...more,
    }),
    { 'data/a.txt': 'a' },
  );
}

const deadlinesOf = (project) => project.read('../../deadlines').trim().split('\n');

test('SIGKILL of the worker and the server inside each phase and at each step leaves one probe, one training and one deadline', async () => {
  const project = guarded({ pin: ['data'] });
  const { spec, name, ledger } = project;
  const crashOnce = async (what, look) => {
    await until(what, look);
    await lab.blackout();
    await lab.json('up');
  };
  await lab.json('pin', spec);
  await lab.json('run', spec, '--detach');
  await crashOnce('the run is open', () => true);
  await crashOnce('the clock has started', () => project.read('budget.json'));
  await crashOnce('the probe runs', () => ledger.starts().includes('probe'));
  const budget = project.record('budget.json');

  await lab.blackout();
  ledger.open('probe');
  await ledger.untilEnded(1);
  await lab.json('up');
  await crashOnce('the probe is taken in', () => project.read('jobs/probe/attempt-1.json'));
  await crashOnce('a schedule is chosen', () => project.read('schedule.json'));
  await crashOnce('training runs', () => ledger.starts().includes('train'));

  await lab.blackout();
  lab.deleteDatabase();
  ledger.open('train');
  await lab.json('run', spec, '--detach');
  await crashOnce('training is taken in', () => project.read('jobs/train/attempt-1.json'));
  await crashOnce('the receipt is written', () => project.read('receipt.json'));

  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect(ledger.starts()).toEqual(['probe', 'train']);
  expect(project.record('budget.json')).toEqual(budget);
  expect(deadlinesOf(project)).toEqual(Array(2).fill(String(Math.floor(Date.parse(budget.deadline) / 1000))));
  expect(await lab.json('verify', name)).toMatchObject({ ok: true });
});

test('a schedule that no longer fits is chosen again from the same probe', async () => {
  const project = guarded({ schedule: { reserve: '0%' } });
  const { spec, name, ledger } = project;
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  await lab.json('pause', name);
  ledger.open();
  const first = await until('a schedule is chosen', () => project.record('schedule.json'));
  await lab.blackout();
  await sleep(2000);
  await lab.json('resume', name);

  const { schedule } = await lab.json('wait', name);
  expect(schedule.max_updates).toBeLessThanOrEqual(first.max_updates - 4);
  expect(schedule.measurements).toEqual(first.measurements);
  expect(project.record('receipt.json').jobs[1].argv.at(-1)).toBe(String(schedule.max_updates));
  expect(ledger.starts()).toEqual(['probe', 'train']);
});

test('a trainer that ignores signals is warned and then gone at the deadline, with the controller down', async () => {
  const stubborn = `trap 'touch warned; ${reach('budget')}' TERM; touch armed; while :; do sleep 0.05; done`;
  const project = guarded({ budget: '10h', grace: '10m' }, stubborn);
  const { spec, name, ledger } = project;
  ledger.open();
  await lab.json('run', spec, '--detach');
  await until('training ignores signals', () => project.read('../../armed') !== undefined);
  await lab.blackout();
  project.write(`runs/${name}/jobs/train/attempt-1.budget`, '');

  await until('the wrapper has recorded the end', () =>
    project.read('jobs/train/attempt-1.exit')?.includes('complete'),
  );
  expect(project.read('jobs/train/attempt-1.exit')).toContain('why=budget');
  expect(project.read('../../warned')).toBe('');
  expect(isRunning(ledger.pidOf('train'))).toBe(false);
  expect(await lab.json('wait', name)).toMatchObject({
    state: 'failed',
    reason: "train: reached the budget's deadline",
  });
});

test('a file changed between probe and training stops the run, even if it is pinned again', async () => {
  const project = guarded({ pin: ['data'] });
  const { spec, name, ledger } = project;
  await lab.json('pin', spec);
  await lab.json('run', spec, '--detach');
  await ledger.untilStarted(1);
  project.write('data/a.txt', 'b');
  await lab.json('pin', spec);
  ledger.open();

  expect(await lab.json('wait', name)).toMatchObject({
    state: 'failed',
    reason: expect.stringMatching(/data\/a.txt has changed: expected ca9781\w{58}, found 3e23e8\w{58}/),
  });
  expect(ledger.starts()).toEqual(['probe']);

  project.write('data/a.txt', 'a');
  await lab.json('retry', name);
  expect(await lab.json('wait', name)).toMatchObject({ state: 'completed' });
  expect(ledger.starts()).toEqual(['probe', 'train']);
});

test('training starts twice only if its own section says so', async () => {
  const once = guarded({ retries: 3 }, 'exit 1');
  const twice = lab.project({
    kind: 'probe-train',
    budget: '1h',
    probe: { command: ['echo', 'seconds_per_update=1'] },
    train: { command: ['sh', '-c', 'echo $0 >>updates; [ $LONGHAUL_ATTEMPT = 2 ]', '${max_updates}'], retries: 1 },
  });
  once.ledger.open();
  expect(await Promise.all([once, twice].map(async ({ spec }) => (await lab.json('run', spec)).state))).toEqual([
    'failed',
    'completed',
  ]);
  expect(await lab.cli(['retry', once.name])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Training has started once'),
  });
  expect(once.ledger.starts()).toEqual(['probe', 'train']);
  expect(twice.read('../../updates')).toBe(`${twice.record('schedule.json').max_updates}\n`.repeat(2));
});

test.each([
  ['fails', 'exit 3', /probe: exited with code 3/],
  ['reports nothing', 'true', /did not report seconds_per_update \(it reported nothing\)/],
  ['reports zero', 'echo seconds_per_update=0', /seconds_per_update=0, which must be a finite number above zero/],
  ['reports a negative number', 'echo seconds_per_update=-1', /seconds_per_update=-1/],
  ['reports NaN', 'echo seconds_per_update=nan', /seconds_per_update=NaN/],
  ['is too slow for min_updates', 'echo seconds_per_update=100', /min_updates needs 10181 s = 100 x 100 s an update/],
])('a probe that %s ends the run with that cause', async (_, script, cause) => {
  const { spec, ledger } = lab.project((ledger) => ({
    kind: 'probe-train',
    budget: '1h',
    schedule: { min_updates: 100 },
    probe: { command: ['sh', '-c', `echo last words; ${script}`] },
    train: { command: ledger.command('train') },
  }));
  const { exitCode, stdout } = await lab.cli(['run', spec]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(cause);
  expect(stdout.includes('| last words')).toBe(!script.includes('100'));
  expect(ledger.starts()).toEqual([]);
});
