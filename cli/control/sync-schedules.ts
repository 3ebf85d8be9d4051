import type { Home } from '../../store/home.js';
import { readTimetable, type Timetable } from '../../store/timetable.js';
import type { Schedules } from '../../workers/schedules/schedules.js';
import type { Controller } from './controller.js';
import { isServiceUp, withController } from './service.js';

/** A Schedule that was made with Temporal's CLI has no run until its first tick. */
export interface UnstartedSchedule {
  name: string;
  scheduled: Timetable;
}

const patienceMs = 2000;

/**
 * Brings what run folders say of their Schedules up to date, for one name or for all. If Temporal is away or slow,
 * they say what they last knew.
 */
export async function syncSchedules(home: Home, name: string | undefined): Promise<UnstartedSchedule[]> {
  if (!isServiceUp(home)) return [];
  try {
    if (name !== undefined && !mayBeScheduled(home, name)) return [];
    return await withController(home, (controller) => syncInTime(home, controller, name), patienceMs);
  } catch {
    return [];
  }
}

function syncInTime(home: Home, { client, schedules }: Controller, name?: string): Promise<UnstartedSchedule[]> {
  return client.withDeadline(Date.now() + patienceMs, async () => {
    const known = (): string[] => home.runNames().filter((name) => mayBeScheduled(home, name));
    const names = name === undefined ? new Set([...known(), ...(await schedules.names())]) : [name];
    return (await Promise.all([...names].map((name) => sync(home, schedules, name)))).flat();
  });
}

function mayBeScheduled(home: Home, name: string): boolean {
  const run = home.findRun(name);
  return run === undefined || readTimetable(run) !== undefined;
}

async function sync(home: Home, schedules: Schedules, name: string): Promise<UnstartedSchedule[]> {
  const run = home.findRun(name);
  if (run) return schedules.sync(run).then(() => []);
  const scheduled = await schedules.timetableOf(name);
  return scheduled ? [{ name, scheduled }] : [];
}
