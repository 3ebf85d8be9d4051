import { mkdirSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { findModels } from '../../../kinds/models/find.js';
import { readLeague, requestPair } from '../../../kinds/zoo/league.js';
import { startPairs } from '../../../kinds/zoo/queue.js';
import { matchKeys, pairKey } from '../../../kinds/zoo/rules/keys.js';
import { takeInPair } from '../../../kinds/zoo/take-in.js';
import { useLab } from '../../support/lab.js';
import { modelFiles, zooSpec } from '../../support/league.js';
import { openRun } from '../../support/open-run.js';

const lab = useLab();

test('a pair counts once and fails nobody, however the activities that take it in overlap', async () => {
  const { run } = await openRun(lab, lab.project(zooSpec, modelFiles(1, 2)));
  await findModels(run);
  await requestPair(run, 'm1', 'm2', 1);
  await startPairs(run, 1);
  const pair = pairKey(1);
  for (const key of matchKeys(pair)) {
    mkdirSync(run.jobPath(key, 'out'), { recursive: true });
    writeFileSync(run.jobPath(key, 'out', 'games.jsonl'), '{"result": 1}\n');
    await run.attempt({ key, attempt: 1 }).recordVerdict({ outcome: 'succeeded', metrics: {} });
  }

  const intakes = [];
  for (; pair in readLeague(run).playing; await nextTurn()) intakes.push(takeInPair(run, pair).catch(String));
  expect(new Set(await Promise.all(intakes))).toEqual(new Set([undefined]));
  expect(readLeague(run).tally.games).toBe(2);
});
