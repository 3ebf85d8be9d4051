import { setTimeout as sleep } from 'node:timers/promises';
import { findModels } from '../models/find.js';
import { modelLogOf } from '../models/roster.js';
import { readLeague, type ZooRun } from './league.js';

const lookEveryMs = 1000;
/** Looking takes at most this share of the time, however many files there are. */
const lookingShare = 0.02;
const longestGapMs = 30_000;

/** Grows whenever a model comes or goes, or a user asks for a pair. */
export function arrivalsAt(run: ZooRun): number {
  return modelLogOf(run).length + readLeague(run).counts.requests;
}

/** Waits until there are more arrivals than `seen`. However long that takes, it adds nothing to the history. */
export async function awaitArrivals(run: ZooRun, seen: number, signal: AbortSignal): Promise<number> {
  for (;;) {
    const began = Date.now();
    const { settlesInMs = Infinity } = await findModels(run);
    if (arrivalsAt(run) > seen) return arrivalsAt(run);
    const gapMs = Math.min(longestGapMs, Math.max(lookEveryMs, (Date.now() - began) / lookingShare));
    await sleep(Math.min(gapMs, settlesInMs), undefined, { signal });
  }
}
