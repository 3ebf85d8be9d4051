import { rmSync, writeFileSync } from 'node:fs';
import { trialKey } from '../../../domain/jobs/keys.js';
import { trialsOnPage } from '../../../kinds/sweep/trial-pages.js';
import { readTrials, recordResult } from '../../../kinds/sweep/trials.js';
import { recordValues } from '../../../kinds/sweep/values.js';
import { createRun, draftRun } from '../../../store/create-run.js';
import { makeFolder } from '../../../store/files.js';
import { Home } from '../../../store/home.js';
import { RunFolder } from '../../../store/run-folder.js';
import { loadSpec } from '../../../store/spec-file.js';
import { gridOf, useLab } from '../../support/lab.js';

const lab = useLab();
const failure = { state: 'failed', value: NaN, metrics: {}, endedAt: 1 };

test('a cached page of trials reads as their own files do, and gives way to a retry or to damage', async () => {
  const file = loadSpec(lab.project({ ...gridOf(1), command: ['true'] }).spec);
  const run = await createRun(new Home(lab.home), draftRun(file, 'long'), file);
  await makeFolder(run.path('cache'));
  const record = async (_, index) => {
    await recordValues(run, [
      { key: trialKey(index + 1), params: { whole: 1n, float: 1 }, point: index + 1, repeat: 0 },
    ]);
    await recordResult(run, trialKey(index + 1), 1, failure);
  };
  await Promise.all(Array.from({ length: trialsOnPage + 1 }, record));
  const readAfresh = () => readTrials(RunFolder.open(run.dir));
  const fromFiles = readAfresh();

  rmSync(run.jobPath('trial-0002', 'result.json'));
  expect(readAfresh()).toEqual(fromFiles);

  await run.journal.appendAfter(0, { type: 'retry', units: ['trial-0001'], attempts: [] });
  expect(readAfresh()[0]).toMatchObject({ round: 2, result: undefined });

  writeFileSync(run.path('cache', 'trials-0.v8'), 'torn');
  expect(readAfresh()[1].result).toBeUndefined();
});
