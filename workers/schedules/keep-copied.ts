import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../store/home.js';
import { readTimetable } from '../../store/timetable.js';
import type { RunWorkflows } from '../run-workflows.js';

const everyMs = 10_000;

/** Copies what Temporal's own CLI does to Schedules into the run folders: now, from time to time, and on stopping. */
export async function keepSchedulesCopied(home: Home, { schedules }: RunWorkflows, stop: AbortSignal): Promise<void> {
  const copy = async (name: string, isListed: boolean): Promise<void> => {
    const run = home.findRun(name);
    if (run && (isListed || readTimetable(run))) await schedules.sync(run);
  };
  // A Schedule that has been removed is in no list of Temporal's, so `known` has to name it.
  const copyAll = async (known: readonly string[] = []): Promise<void> => {
    const listed = await schedules.names();
    for (const name of new Set([...listed, ...known])) await copy(name, listed.includes(name)).catch(leaveToNextRound);
  };
  await copyAll(home.runNames()).catch(leaveToNextRound);
  while (!stop.aborted) {
    await sleep(everyMs, undefined, { signal: stop }).catch(() => undefined);
    await schedules.backup?.names().then(copyAll).catch(leaveToNextRound);
  }
}

function leaveToNextRound(): undefined {
  return undefined;
}
