import { gridOf, useLab } from '../support/lab.js';
import { reach, useGatedLimits } from '../support/time-limits.js';
import { until } from '../support/until.js';

const lab = useLab(useGatedLimits());

/** Takes one step, and then idles until it is warned, unless that was its third. */
const counter = `#!/bin/sh
trap 'echo saved; exit 0' USR1 TERM
step=$(($(cat "$LONGHAUL_OUT/step" 2>/dev/null || echo 0) + 1))
echo $step >"$LONGHAUL_OUT/step"
echo "step $step $*"
echo "{\\"loss\\": $step}" >>"$LONGHAUL_METRICS"
[ $step = 3 ] && exit 0
sleep 600 &
${reach('wall-limit')}
wait
`;

test('a job longer than its wall limit goes on from its checkpoint, with logs and metrics that read as one', async () => {
  const { spec, name } = lab.project(
    { ...gridOf(1), command: ['./count', '${args}'], resources: { time: '1h' }, resumable: true },
    { count: counter },
  );
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed', total: 1, best: { value: 1 } });
  expect((await lab.cli(['logs', name, '1'])).stdout).toBe('step 1 --n=1\nsaved\nstep 2 --n=1\nsaved\nstep 3 --n=1');
});

test('a pre-empted job that exits 0 is continued if it is resumable, and is no success if it is not', async () => {
  const preempt = async (project, attempt) => {
    await until('it has taken a step', () => project.read(`jobs/job/attempt-${attempt}.metrics`));
    process.kill(Number(/wrapper=(\d+)/.exec(project.read(`jobs/job/attempt-${attempt}.claim`))[1]), 'SIGTERM');
  };
  const [resumable, plain] = [true, false].map((resumable) =>
    lab.project({ kind: 'job', command: ['./count'], resumable }, { count: counter }),
  );
  const ends = Promise.all([resumable, plain].map(({ spec }) => lab.json('run', spec)));
  await Promise.all([preempt(plain, 1), preempt(resumable, 1).then(() => preempt(resumable, 2))]);
  expect(await ends).toMatchObject([
    { state: 'completed', steps: [{ attempts: 3 }] },
    { state: 'failed', reason: 'job: was interrupted by a signal' },
  ]);
});

test('the chain ends at max_restarts, after attempts with no progress, and at the timeout', async () => {
  const endless = (script, more) =>
    lab.project({
      kind: 'job',
      command: ['sh', '-c', `${script}; sleep 600`],
      resources: { time: '1h' },
      resumable: true,
      ...more,
    });
  const [progress, wall] = ['echo $LONGHAUL_ATTEMPT >>$LONGHAUL_OUT/checkpoint', reach('wall-limit')];
  const timed = endless(`if [ $LONGHAUL_ATTEMPT = 1 ]; then ${wall}; else ${reach('timeout')}; fi`, { timeout: '2h' });
  const projects = [endless(`${progress}; ${wall}`, { resumable: { max_restarts: 1 } }), endless(wall), timed];
  expect(await Promise.all(projects.map(({ spec }) => lab.json('run', spec)))).toMatchObject([
    { state: 'failed', steps: [{ attempts: 2 }], reason: expect.stringContaining('used up resumable.max_restarts') },
    {
      state: 'failed',
      steps: [{ attempts: 3 }],
      reason: expect.stringContaining('no progress in its last 3 attempts'),
    },
    { state: 'failed', reason: expect.stringContaining('ran past its timeout, on attempt 2') },
  ]);
  const { startedAt, endedAt } = timed.record('jobs/job/attempt-1.json');
  expect(timed.read('jobs/job/attempt-2.sh')).toContain(`\ntimeout_ms=${7_200_000 - (endedAt - startedAt)}\n`);
});

test('a chain whose attempts keep starting over ends, and says why', async () => {
  const script = `touch $LONGHAUL_OUT/version_$LONGHAUL_ATTEMPT; echo epoch=0 loss=2.$LONGHAUL_ATTEMPT; echo epoch=1 loss=1`;
  const command = ['sh', '-c', `${script}; ${reach('wall-limit')}; sleep 600`];
  const { spec } = lab.project({ kind: 'job', command, resources: { time: '1h' }, resumable: true });
  expect(await lab.json('run', spec)).toMatchObject({
    steps: [{ attempts: 4 }],
    reason: expect.stringContaining('its last 3 attempts each started over'),
  });
});

describe('with a short history', () => {
  const brief = useLab({ LONGHAUL_HISTORY_LIMIT: '60' });

  test('a job that has had more attempts than a history holds still gets its next', async () => {
    const { spec } = brief.project({ kind: 'job', retries: 30, command: ['sh', '-c', '[ $LONGHAUL_ATTEMPT = 25 ]'] });
    expect(await brief.json('run', spec)).toMatchObject({ state: 'completed', steps: [{ attempts: 25 }] });
  });
});
