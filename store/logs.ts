import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { unlessAbsent } from './files.js';
import type { RunFolder } from './run-folder.js';

const tailBytes = 8192;

/** The last lines that a job printed, however large its log. */
export function logTail(run: RunFolder, key: string, lines = 10): string {
  const log = run.attempts(key).at(-1)?.log;
  const descriptor = log === undefined ? undefined : unlessAbsent(() => openSync(log, 'r'));
  if (descriptor === undefined) return '';
  try {
    const buffer = Buffer.alloc(tailBytes);
    const count = readSync(descriptor, buffer, { position: Math.max(0, fstatSync(descriptor).size - tailBytes) });
    return buffer
      .toString('utf8', 0, count)
      .trimEnd()
      .split(/\r?\n|\r/)
      .slice(-lines)
      .join('\n');
  } finally {
    closeSync(descriptor);
  }
}
