import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { errorCode } from '../store/files.js';

/** Where a shell with this PATH would find the program, if anywhere. Like a shell, it passes over a dead mount. */
export function findProgram(program: string, path = '', cwd = '.'): string | undefined {
  return lookForProgram(program, path, cwd).found;
}

/** For a caller to whom absence is final: `fault` is what may be hiding the program. */
export function lookForProgram(program: string, path = '', cwd = '.'): { found?: string; fault?: Error } {
  const folders = program.includes('/') ? ['.'] : path.split(delimiter);
  let fault: Error | undefined;
  for (const candidate of folders.map((folder) => resolve(cwd, folder, program))) {
    try {
      if (isExecutable(candidate)) return { found: candidate };
    } catch (error) {
      fault ??= error as Error;
    }
  }
  return { fault };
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
