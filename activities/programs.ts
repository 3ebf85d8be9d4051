import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** Where a shell with this PATH would find the program, if anywhere. */
export function findProgram(program: string, path = '', cwd = '.'): string | undefined {
  const folders = program.includes('/') ? ['.'] : path.split(delimiter);
  return folders.map((folder) => resolve(cwd, folder, program)).find(isExecutable);
}

/** The same choice that the wrapper makes for `${interpreter}`. */
export function pythonOn(path: string | undefined): string {
  return findProgram('python', path) === undefined && findProgram('python3', path) !== undefined ? 'python3' : 'python';
}

function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
