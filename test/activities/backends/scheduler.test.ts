import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Scheduler } from '../../../activities/backends/scheduler/scheduler.js';
import { statusesOf } from '../../../activities/backends/scheduler/stub.js';
import { isRunning } from '../../support/lab.js';
import { until } from '../../support/until.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();

function schedulerOf(run) {
  return new Scheduler(run.spec.job.backend, { run, environment: { PATH: '/usr/bin:/bin' } });
}

test('a command that never answers is ended, and counts as not known', async () => {
  const run = newRun({ backend: { type: 'slurm', command_timeout: '100ms' } });
  await expect(schedulerOf(run).call('sleep', ['600'])).rejects.toMatchObject({
    message: 'sleep gave no answer in 0.1 s',
    wasAnswered: false,
  });
});

test('a command that is given up takes its children with it', async () => {
  const run = newRun({ backend: 'slurm' });
  const script = 'sleep 600 & echo $! >child; echo sleeping and retrying >&2; wait';
  const call = schedulerOf(run).call('sh', ['-c', script], { cwd: run.specDir, giveUpOn: /retrying/ });
  await expect(call).rejects.toThrow('sleeping and retrying');
  await until('the child is gone', () => !isRunning(Number(readFileSync(join(run.specDir, 'child'), 'utf8'))));
});

test("a task that was submitted twice lives while either copy does, and ends as its claim's owner did", () => {
  const batch = batchOf(newRun({ backend: 'slurm' }));
  const [{ dir, stem }] = batch.attempts;
  mkdirSync(dir, { recursive: true });
  writeFileSync(`${stem}.claim`, 'scheduler_id=2\n');
  const copy = (id, state, reason) => ({ batch: batch.name, task: 0, id, state, reason });
  const statusOf = (...copies) => statusesOf([batch], copies, '')[0][0];

  expect(statusOf(copy('1', 'ended'), copy('2', 'running')).state).toBe('running');
  expect(statusOf(copy('1', 'ended', 'refused'), copy('2', 'ended', 'out of memory')).reason).toBe('out of memory');
  expect(statusOf(copy('1', 'ended', 'refused'))).toEqual({ state: 'ended' });
});
