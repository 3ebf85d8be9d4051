import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { errorCode } from '../store/files.js';

/** Where a shell with this PATH would find the program, if anywhere. If a fault may be hiding it, that is thrown. */
export function findProgram(program: string, path = '', cwd = '.'): string | undefined {
  const folders = program.includes('/') ? ['.'] : path.split(delimiter);
  let fault: Error | undefined;
  for (const candidate of folders.map((folder) => resolve(cwd, folder, program))) {
    try {
      if (isExecutable(candidate)) return candidate;
    } catch (error) {
      fault ??= error as Error;
    }
  }
  if (fault) throw fault;
  return undefined;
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
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(errorCode(error) ?? '')) return false;
    throw error;
  }
}
