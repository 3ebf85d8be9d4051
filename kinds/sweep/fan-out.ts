import { glob } from 'tinyglobby';
import { unitOf } from '../../domain/jobs/keys.js';
import { naturalOrder } from '../../domain/text.js';
import { latestVerdict } from '../../store/units.js';
import { stageOf, type SweepRun } from './plan-trial.js';
import type { FanOut } from './rules/position.js';
import { itemKeys } from './rules/stage-keys.js';
import { readItems, recordItems } from './trials.js';

export const mostItems = 100_000;
const mostSpans = 100;

/** Matches a stage's `for_each` in the trial's folder, once. */
export async function listItems(run: SweepRun, stageKey: string): Promise<FanOut> {
  const items = readItems(run, stageKey) ?? (await matchAndRecord(run, stageKey));
  const done: FanOut['done'] = [];
  for (const [index, key] of itemKeys(stageKey, items.length).entries()) {
    if (latestVerdict(run, key)?.outcome !== 'succeeded') continue;
    const last = done.at(-1);
    if (last?.[1] === index) last[1]++;
    else done.push([index, index + 1]);
  }
  return { count: items.length, done: done.slice(0, mostSpans) };
}

export async function matchItems(run: SweepRun, stageKey: string): Promise<string[]> {
  const { forEach = '' } = stageOf(run, `${stageKey}/0`);
  const matches = await glob(forEach, {
    cwd: run.jobPath(unitOf(stageKey), 'out'),
    onlyFiles: false,
    expandDirectories: false,
  });
  return matches.map((path) => path.replace(/\/$/, '')).sort(naturalOrder);
}

async function matchAndRecord(run: SweepRun, stageKey: string): Promise<string[]> {
  const items = await matchItems(run, stageKey);
  return items.length === 0 || items.length > mostItems ? [] : recordItems(run, stageKey, items);
}
