import { resolve } from 'node:path';
import { UserError } from '../domain/errors.js';
import { formatJson } from '../domain/json.js';
import { readRecord, replaceFile } from './files.js';
import type { Home } from './home.js';
import { RunFolder } from './run-folder.js';

/** The run that another `follows`, as it was found at that one's start. */
export interface Followed {
  name: string;
  id: string;
  dir: string;
}

/** Finds it by its name, or by its folder from the spec's. */
export function findFollowed(home: Home, { spec, specDir }: RunFolder): Followed | undefined {
  const follows = 'models' in spec ? spec.models.follows : undefined;
  if (follows === undefined) return undefined;
  try {
    const run = follows.includes('/') ? RunFolder.open(resolve(specDir, follows)) : home.getRun(follows);
    if (run) return { name: run.name, id: run.id, dir: run.dir };
    throw new UserError("That is not a run's folder. Check the path, or give a name.");
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`follows names ${follows}, which must have started first. ${error.message}`);
  }
}

export function recordFollowed(run: RunFolder, followed: Followed): void {
  replaceFile(run.path('follows.json'), `${formatJson(followed, 2)}\n`, { flush: true });
}

export function readFollowed(run: RunFolder): Followed | undefined {
  return readRecord(run.path('follows.json'));
}
