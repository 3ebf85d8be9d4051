import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../../activities/jobs/launch.js';
import { closeRun } from '../../../activities/runs/close.js';
import { useLab } from '../../support/lab.js';
import { openRun } from '../../support/open-run.js';

const lab = useLab();
const { signal } = new AbortController();

async function openJob(settings = {}, options = {}) {
  const project = lab.project((ledger) => ({ kind: 'job', command: ledger.command('job', options), ...settings }));
  const opened = await openRun(lab, project);
  const start = (attempt) => launch(opened.home, opened.run, opened.watcher, [{ key: 'job', attempt }]);
  return { ...opened, ledger: project.ledger, start };
}

test('only the attempt that is due can be launched, whoever asks', async () => {
  const { start, watcher, ledger } = await openJob({ retries: 5 }, { gated: true });
  await start(1);
  for (const attempt of [2, 1e9]) await expect(start(attempt)).rejects.toThrow(`not due an attempt ${attempt}`);
  ledger.open();
  expect((await watcher.nextNews([], 0, signal)).endings).toMatchObject([{ attempt: 1, outcome: 'succeeded' }]);
  await expect(start(2)).rejects.toThrow('not due an attempt 2');
  expect(ledger.starts()).toEqual(['job']);
});

test('a cancel that comes while a launch checks the pins keeps the job from starting', async () => {
  const { start, run, ledger } = await openJob();
  const launching = start(1);
  mkdirSync(run.path('events'));
  writeFileSync(run.path('events/0001.json'), '{"type": "cancel"}');
  expect((await launching).endings).toMatchObject([{ outcome: 'cancelled' }]);
  expect(ledger.starts()).toEqual([]);
});

test('a run does not end ahead of a launch that is still under way', async () => {
  const opened = await openJob();
  void opened.launches(() => sleep(100).then(() => opened.start(1)));
  expect(await closeRun(opened, { state: 'stopped' }, 0, signal)).toMatchObject({ phase: 'stopped' });
  expect(opened.run.attempt({ key: 'job', attempt: 1 }).verdict()).toMatchObject({ outcome: 'succeeded' });
});
