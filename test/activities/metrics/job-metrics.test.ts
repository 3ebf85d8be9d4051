import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JobMetrics } from '../../../activities/metrics/job-metrics.js';
import { AttemptFiles } from '../../../store/attempt.js';
import { useScratch } from '../../support/scratch.js';

const scratch = useScratch();

test("Lightning's CSV is read as it grows, and afresh when a new column makes it rewrite the file", async () => {
  const attempt = new AttemptFiles('job', 1, scratch());
  const path = join(attempt.out, 'logs/version_0/metrics.csv');
  const metrics = new JobMetrics({ metricsFrom: 'logs/*/metrics.csv' }, 'loss');
  const curve = async (isFinal = false) => (await metrics.read([attempt], isFinal)).curve;
  expect(await curve()).toEqual([]);

  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, 'step,loss\n1,3\n2,2.');
  expect(await curve()).toEqual([3]);
  appendFileSync(path, '5\n');
  expect(await curve()).toEqual([3, 2.5]);
  writeFileSync(path, 'accuracy,step,loss\n,1,3\n,2,2.5\n0.9,3,2');
  expect([await curve(true), await curve(true)]).toEqual(Array(2).fill([3, 2.5, 2]));
});

test('a retried job starts its curve again, while a resumed one goes on with it', async () => {
  const dir = scratch();
  const attempts = [1, 2].map((number) => new AttemptFiles('job', number, dir));
  for (const { log, attempt } of attempts) writeFileSync(log, `loss=${attempt}\n`);
  const curveOf = async (settings) => (await new JobMetrics(settings, 'loss').read(attempts, true)).curve;
  expect([await curveOf({}), await curveOf({ resumable: {} })]).toEqual([[2], [1, 2]]);
});

test('what a failed attempt left in the folder counts only if its retry ends with nothing of its own', async () => {
  const dir = scratch();
  const attempts = [1, 2].map((number) => new AttemptFiles('job', number, dir));
  const report = (number) => writeFileSync(join(dir, `out/version_${number}.csv`), `loss\n${number}\n`);
  const curve = async (isFinal) =>
    (await new JobMetrics({ metricsFrom: '*.csv' }, 'loss').read(attempts, isFinal)).curve;
  mkdirSync(join(dir, 'out'));
  report(1);
  utimesSync(join(dir, 'out/version_1.csv'), 1000, 1000);
  writeFileSync(attempts[1].script, '');
  expect([await curve(false), await curve(true)]).toEqual([[], [1]]);
  report(2);
  expect(await curve(true)).toEqual([2]);
});
