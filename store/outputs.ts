import { lstatSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { roundOf, startsAfresh } from '../domain/lifecycle.js';
import { createOnce, exists, listFolder } from './files.js';
import type { RunFolder } from './run-folder.js';
import { roundPath } from './units.js';

/** The paths with such a name in the folders of a unit's jobs. No link is followed on the way. */
export function findInUnit(run: RunFolder, unit: string, name: RegExp): string[] {
  const isFolder = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const within = (folder: string): string[] =>
    (isFolder(folder) ? listFolder(folder) : []).flatMap((entry) =>
      name.test(entry) ? [join(folder, entry)] : entry.includes('.') ? [] : within(join(folder, entry)),
    );
  return isFolder(run.path('jobs')) ? within(run.jobPath(unit)) : [];
}

/**
 * If this round of the unit starts afresh, renames what the earlier ones left, once, so that no script takes their
 * checkpoints for its own. Says whether it is such a round.
 */
export async function setOutputsAside(run: RunFolder, unit: string): Promise<boolean> {
  const events = run.journal.events();
  if (!startsAfresh(events, unit)) return false;
  const done = roundPath(run, unit, 'afresh');
  if (exists(done)) return true;
  for (const path of findInUnit(run, unit, /^(out|items\.json|outputs\.json)$/)) {
    const aside = `${path}.round-${roundOf(events, unit) - 1}`;
    if (!exists(aside)) renameSync(path, aside);
  }
  await createOnce(done, '{}\n');
  return true;
}
