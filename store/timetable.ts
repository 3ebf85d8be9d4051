import { rmSync } from 'node:fs';
import { readCache, replaceFile } from './files.js';
import type { RunFolder } from './run-folder.js';

/** What was last known of the Temporal Schedule that has the run's name. Temporal holds the Schedule itself. */
export interface Timetable {
  /** In words. */
  when?: string;
  paused?: boolean;
  nextTickAt?: string;
  lastTickAt?: string;
}

export function readTimetable(run: RunFolder): Timetable | undefined {
  return readCache(run.path('timetable.json'));
}

export function updateTimetable(run: RunFolder, news: Timetable): void {
  replaceFile(run.path('timetable.json'), JSON.stringify({ ...readTimetable(run), ...news }));
}

export function removeTimetable(run: RunFolder): void {
  rmSync(run.path('timetable.json'), { force: true });
}
