import { writeFileSync } from 'node:fs';
import { trialKey } from '../../../domain/jobs/keys.js';
import { pruneTrials } from '../../../kinds/sweep/prune.js';
import { recordResult } from '../../../kinds/sweep/trials.js';
import { recordValues } from '../../../kinds/sweep/values.js';
import { gridOf, useLab } from '../../support/lab.js';
import { openRun } from '../../support/open-run.js';

const lab = useLab();
const spec = { ...gridOf(9), command: ['true'], early_terminate: { type: 'median', min_trials: 1 } };

/** The keys that the rule stops first. Each trial has reported its `loss` twice, and has ended if it has a `result`. */
async function prunedOf(keys, trials) {
  const { run } = await openRun(lab, lab.project({ ...spec, ...keys }));
  for (const [index, { loss, result, confirms }] of trials.entries()) {
    const key = trialKey(index + 1);
    await recordValues(run, [{ key, params: { n: BigInt(index + 1) }, point: index + 1, repeat: 0, confirms }]);
    const files = run.attempt({ key, attempt: 1 });
    writeFileSync(files.script, '');
    writeFileSync(files.metrics, `{"loss": ${loss}}\n`.repeat(2));
    if (result)
      await recordResult(run, key, 1, { state: 'completed', value: loss, metrics: {}, endedAt: 1, ...result });
  }
  return pruneTrials(run, new AbortController().signal);
}

test('a trial that confirms a point is not stopped, however far behind', async () => {
  const leaders = Array(3).fill({ loss: 1, result: {} });
  expect(await prunedOf({}, [...leaders, { loss: 9, confirms: true }, { loss: 9 }])).toEqual(['trial-0005']);
});

test('under constraints, only trials that have kept them set the bar', async () => {
  const [kept, broken] = [{ violations: [-1] }, { violations: [1] }];
  const ended = [{ loss: 5, result: kept }, ...Array(3).fill({ loss: 1, result: broken })];
  const running = [{ loss: 4 }, { loss: 6 }];
  expect(await prunedOf({ constraints: ['memory < 1'] }, [...ended, ...running])).toEqual(['trial-0006']);
});
