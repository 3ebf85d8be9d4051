import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { UserError } from '../domain/errors.js';
import { explainFault } from './faults.js';
import { unlessAbsent } from './files.js';
import type { RunFolder } from './run-folder.js';

export interface OpenFile {
  descriptor: number;
  size: number;
}

export interface Tail {
  text: string;
  /** Of the whole file, in bytes. */
  size: number;
  isWhole: boolean;
}

/**
 * Opens a plain file that truly lies in the run's folder. Jobs can write there, and so can leave a link to any of the
 * user's files. The file is judged once it is open, so that it cannot be swapped after the check.
 */
export function openInside(run: RunFolder, path: string): OpenFile | undefined {
  // Without O_NONBLOCK, a named pipe would hold the caller until something wrote to it.
  const descriptor = unlessAbsent(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  if (descriptor === undefined) return undefined;
  const stats = fstatSync(descriptor);
  const isInside = readlinkSync(`/proc/self/fd/${descriptor}`).startsWith(realpathSync(run.dir) + sep);
  if (stats.isFile() && isInside) return { descriptor, size: stats.size };
  closeSync(descriptor);
  throw new UserError(
    `${path} is not a plain file inside the run's folder, so it is not shown. Read it in a terminal.`,
  );
}

/** The last whole lines within `mostBytes` of a file's end, at a cost that does not depend on its size. */
export function readTail(run: RunFolder, path: string, mostBytes: number): Tail | undefined {
  const file = openInside(run, path);
  if (file === undefined) return undefined;
  try {
    const [buffer, position] = [Buffer.alloc(Math.min(file.size, mostBytes)), Math.max(0, file.size - mostBytes)];
    const text = buffer.toString('utf8', 0, readSync(file.descriptor, buffer, { position }));
    const firstWholeLine = position === 0 ? 0 : text.trimEnd().search(/[\r\n]/) + 1;
    return { text: text.slice(firstWholeLine), size: file.size, isWhole: position === 0 };
  } finally {
    closeSync(file.descriptor);
  }
}

/** The last ten lines that a job printed. */
export function logTail(run: RunFolder, key: string): string {
  const log = run.attempts(key).at(-1)?.log;
  try {
    const { text = '' } = (log && readTail(run, log, 8192)) || {};
    return text
      .trimEnd()
      .split(/\r?\n|\r/)
      .slice(-10)
      .join('\n');
  } catch (error) {
    return explainFault(error);
  }
}
