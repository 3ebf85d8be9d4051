import { writeCache } from './cache.js';
import { readCache } from './files.js';
import type { RunFolder } from './run-folder.js';

/** How many endings the watch has told the run's workflows of. A workflow that has heard fewer has lost some history. */
export function endingsTold(run: RunFolder): number {
  return readCache<{ endings: number }>(run.path('cache', 'told.json'))?.endings ?? 0;
}

export function noteEndingsTold(run: RunFolder, endings: number): void {
  writeCache(run, 'told.json', { endings });
}
