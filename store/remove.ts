import { chmodSync, lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { unlessAbsent } from './files.js';

export interface Removed {
  files: number;
  bytes: number;
}

export interface RemoveOptions {
  /** Only count. */
  dryRun?: boolean;
  keeps?: (path: string) => boolean;
}

/** Removes what is at and under each path. A link is removed and never followed, and another file system is left alone. */
export function removeTrees(paths: readonly string[], { dryRun, keeps }: RemoveOptions = {}): Removed {
  const removed = { files: 0, bytes: 0 };
  /** Says whether it is gone. */
  const visit = (path: string, device?: number): boolean => {
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (entry === undefined) return true;
    if (!entry.isDirectory()) {
      if (keeps?.(path)) return false;
      removed.files++;
      // Another name still holds the bytes of a file that has several.
      if (entry.nlink === 1) removed.bytes += entry.size;
      if (!dryRun) unlessAbsent(() => unlinkSync(path));
      return true;
    }
    if (entry.dev !== (device ?? entry.dev)) return false;
    if (!dryRun && (entry.mode & 0o700) !== 0o700) chmodSync(path, entry.mode | 0o700);
    const isEmpty = readdirSync(path)
      .map((name) => visit(join(path, name), entry.dev))
      .every(Boolean);
    if (isEmpty && !dryRun) rmdirSync(path);
    return isEmpty;
  };
  for (const path of paths) visit(path);
  return removed;
}
