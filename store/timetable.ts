import { rmSync } from 'node:fs';
import { readCache, replaceFile } from './files.js';
import type { RunFolder } from './run-folder.js';

/** What was last known of the run's Temporal Schedule, for showing. It is restored from `cadence.json`. */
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
  const known = readTimetable(run);
  const text = JSON.stringify({ ...known, ...news });
  if (text !== JSON.stringify(known)) replaceFile(run.path('timetable.json'), text);
}

export function removeTimetable(run: RunFolder): void {
  rmSync(run.path('timetable.json'), { force: true });
}
