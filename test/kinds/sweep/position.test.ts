import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { trialKey } from '../../../domain/jobs/keys.js';
import { recordRequest } from '../../../kinds/requests.js';
import { listItems } from '../../../kinds/sweep/fan-out.js';
import { sweepHandler } from '../../../kinds/sweep/index.js';
import { pack, unpack } from '../../../kinds/sweep/rules/unfinished.js';
import { suggestTrials } from '../../../kinds/sweep/suggest.js';
import { readTrials, recordItems, recordResult } from '../../../kinds/sweep/trials.js';
import { RunFolder } from '../../../store/run-folder.js';
import { gridOf, useLab } from '../../support/lab.js';
import { openRun } from '../../support/open-run.js';

const lab = useLab();
const command = ['true'];
const sweepOf = async (spec) => (await openRun(lab, lab.project(spec))).run;
const valuesIn = (run) => readTrials(run).map(({ params }) => Number(params.n));
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const record = (run, key, outcome) => run.attempt({ key, attempt: 1 }).recordVerdict({ outcome, metrics: {} });

test('a write that fails costs the grid no point', async () => {
  const run = await sweepOf({ ...gridOf(5), command });
  await suggestTrials(run, 1);
  writeFileSync(run.jobPath('trial-0003'), '');
  await expect(suggestTrials(run, 4)).rejects.toThrow();
  rmSync(run.jobPath('trial-0003'));
  expect(await suggestTrials(run, 9)).toBe(5);
  expect(valuesIn(run)).toEqual(upTo(5));
});

test('two workers that suggest at once give each point to one trial', async () => {
  const run = await sweepOf({ ...gridOf(70), command });
  expect(await Promise.all([run, RunFolder.open(run.dir)].map((own) => suggestTrials(own, 70)))).toEqual([70, 70]);
  expect(valuesIn(run)).toEqual(upTo(70));
});

test('a trial goes on from the stage that it had reached, and from the items that it has left', async () => {
  const stages = [{ name: 'train' }, { name: 'solve', for_each: '*' }, { name: 'score' }];
  const run = await sweepOf({ ...gridOf(5), stages: stages.map((stage) => ({ ...stage, command })) });
  await suggestTrials(run, 5);
  await record(run, 'trial-0001/train', 'failed');
  for (const number of [2, 3, 4]) await record(run, `${trialKey(number)}/train`, 'succeeded');
  await recordItems(run, 'trial-0003/solve', [...'abcde']);
  for (const item of [0, 1, 3]) await record(run, `trial-0003/solve/${item}`, 'succeeded');
  mkdirSync(run.jobPath('trial-0004/score'));
  writeFileSync(run.attempt({ key: 'trial-0004/score', attempt: 1 }).script, '');

  const { running, waiting } = sweepHandler.position(run);
  expect([running, waiting].map((trials) => unpack(trials).map(({ stage }) => stage))).toEqual([[0, 1, 1, 2], [0]]);
  expect(await listItems(run, 'trial-0003/solve')).toEqual({
    count: 5,
    done: [
      [0, 2],
      [3, 4],
    ],
  });
});

test("a hundred thousand unfinished trials come back as they were, from half of Temporal's largest payload", () => {
  const trials = upTo(100_000).map((number) => ({ key: trialKey(number), round: 1 + (number % 3), stage: number % 2 }));
  const payload = JSON.stringify(pack(trials));
  expect(payload.length).toBeLessThan(2 ** 20);
  expect(JSON.stringify(unpack(JSON.parse(payload)))).toBe(JSON.stringify(trials));
});

test('more trials are refused while a sweep that has met its target is still ending, as none would start', async () => {
  const run = await sweepOf({ ...gridOf(9), run_cap: 4, metric: { name: 'loss', target: 1 }, command });
  await suggestTrials(run, 2);
  await recordResult(run, 'trial-0001', 1, { state: 'completed', value: 0, metrics: {}, endedAt: 1 });
  await expect(recordRequest(run, { type: 'extend', argument: '2' })).rejects.toThrow('Ask again once it has ended');
});

test('a retry goes back to the stage whose jobs it reopens, although the next had listed its items', async () => {
  const stages = ['first', 'second'].map((name) => ({ name, for_each: '*', allow_failures: 1, command }));
  const run = await sweepOf({ ...gridOf(1), stages: [{ name: 'train', command }, ...stages] });
  await suggestTrials(run, 1);
  for (const { name } of stages) await recordItems(run, `trial-0001/${name}`, ['a']);
  await record(run, 'trial-0001/first/0', 'failed');
  await recordResult(run, 'trial-0001', 1, { state: 'cancelled', metrics: {}, endedAt: 1 });
  await recordRequest(run, { type: 'retry', argument: '1' });
  expect(unpack(sweepHandler.position(run).waiting)).toEqual([{ key: 'trial-0001', round: 2, stage: 1 }]);
});

test('a trial that is run --again goes back to its first stage', async () => {
  const run = await sweepOf({ ...gridOf(1), stages: ['train', 'score'].map((name) => ({ name, command })) });
  await suggestTrials(run, 1);
  for (const name of ['train', 'score']) await record(run, `trial-0001/${name}`, 'succeeded');
  await recordResult(run, 'trial-0001', 1, { state: 'completed', metrics: {}, endedAt: 1 });
  await recordRequest(run, { type: 'retry', units: ['1'], again: true });
  expect(unpack(sweepHandler.position(run).waiting)).toEqual([{ key: 'trial-0001', round: 2, stage: 0 }]);
});
