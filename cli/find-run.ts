import { resolve } from 'node:path';
import type { Home } from '../store/home.js';
import { RunFolder } from '../store/run-folder.js';

/** A run by its name, or by the path of its folder, which need not be one of this user's. */
export function findRun(home: Home, nameOrPath: string): RunFolder {
  const isPath = nameOrPath.includes('/') || nameOrPath === '.';
  return (isPath ? RunFolder.open(resolve(nameOrPath)) : undefined) ?? home.getRun(nameOrPath);
}
