import { resolve } from 'node:path';
import { UserError } from '../../domain/errors.js';
import type { Home } from '../../store/home.js';
import { RunFolder } from '../../store/run-folder.js';

/** A run by its name, or by the path of its folder, which need not be one of this user's. */
export function findRun(home: Home, nameOrPath: string): RunFolder {
  if (!nameOrPath.includes('/') && nameOrPath !== '.') return home.getRun(nameOrPath);
  const run = RunFolder.open(resolve(nameOrPath));
  if (run) return run;
  throw new UserError(`${nameOrPath} is not a run's folder, as it has no run.json. Check the path, or give a name.`);
}
