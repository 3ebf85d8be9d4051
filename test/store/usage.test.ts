import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { formatNote } from '../../store/attempt.js';
import { readReceipt, writeReceipt } from '../../store/receipt.js';
import { RunFolder } from '../../store/run-folder.js';
import { usageOfRun } from '../../store/usage.js';
import { useLab } from '../support/lab.js';
import { openRun } from '../support/open-run.js';

const lab = useLab();
const hour = 3_600_000;

test('usage is the running time of every attempt at its own resources, with or without its cache', async () => {
  const { run } = await openRun(lab, lab.project({ kind: 'job', command: ['true'], resources: { gpus: 1 } }));
  const attempts = [
    // The first format's script says nothing of its resources.
    { verdict: { outcome: 'failed', exitCode: 1, startedAt: hour, endedAt: 3 * hour, queued: hour } },
    { gpus: 4, verdict: { outcome: 'unstarted', endedAt: 9 * hour } },
    // It vanished, and was found gone days after its last output.
    {
      gpus: 4,
      lastOutput: 20 * hour + 50 * 60_000,
      verdict: { outcome: 'lost', startedAt: 20 * hour, endedAt: 99 * hour },
    },
    { gpus: 0.5, verdict: { outcome: 'succeeded', exitCode: 0, startedAt: 100 * hour, endedAt: 104 * hour } },
  ];
  mkdirSync(run.jobPath('job'), { recursive: true });
  for (const [index, { gpus, lastOutput = 0, verdict }] of attempts.entries()) {
    const files = run.attempt({ key: 'job', attempt: index + 1 });
    writeFileSync(
      files.script,
      gpus ? formatNote('launch', { revision: 1, backend: { type: 'local' }, resources: { gpus } }) : '',
    );
    writeFileSync(files.log, '');
    utimesSync(files.log, 0, lastOutput / 1000);
    await files.recordVerdict({ ...verdict, metrics: {} });
  }

  const expected = { jobHours: 2 + 1 + 4, gpuHours: 2 + 4 + 2 };
  const read = () => usageOfRun(RunFolder.open(run.dir));
  expect([read(), read()]).toEqual([expected, expected]);
  rmSync(run.path('cache'), { recursive: true });
  expect(read()).toEqual(expected);
  writeReceipt(run);
  expect(readReceipt(run)).toMatchObject({ usage: expected, jobs: [{ seconds: 7 * 3600, gpuHours: 8 }] });
});
