import { lastLooks } from '../models/follow.js';
import { modelLogOf } from '../models/roster.js';
import { watchModels } from '../models/watch.js';
import { readLeague, type ZooRun } from './league.js';

/** Grows whenever a model comes or goes, a user asks for a pair, or the run that the zoo follows ends. */
export function arrivalsAt(run: ZooRun): number {
  return modelLogOf(run).length + readLeague(run).counts.requests + lastLooks(run).length;
}

/** Waits until there are more arrivals than `seen`. */
export async function awaitArrivals(run: ZooRun, seen: number, signal: AbortSignal): Promise<number> {
  await watchModels(run, () => arrivalsAt(run) > seen, signal);
  return arrivalsAt(run);
}
