import { glob } from 'tinyglobby';
import { unitOf } from '../../domain/jobs/keys.js';
import { itemKeys } from '../../domain/sweep/stage-keys.js';
import { naturalOrder } from '../../domain/text.js';
import { readItems, recordItems } from '../../store/trials.js';
import { latestVerdict } from '../../store/units.js';
import { stageOf, type SweepRun } from './plan-trial.js';

export const mostItems = 100_000;

export interface FanOut {
  /** Zero if the pattern matched nothing, or too much. */
  count: number;
  /** The numbers of the items that have succeeded already. */
  done: number[];
}

/** Matches a stage's `for_each` in the trial's folder, once. */
export async function listItems(run: SweepRun, stageKey: string): Promise<FanOut> {
  const items = readItems(run, stageKey) ?? (await matchAndRecord(run, stageKey));
  const done = itemKeys(stageKey, items.length).flatMap((key, index) =>
    latestVerdict(run, key)?.outcome === 'succeeded' ? [index] : [],
  );
  return { count: items.length, done };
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
