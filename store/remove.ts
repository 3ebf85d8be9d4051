import { chmodSync, lstatSync, readdirSync, rmdirSync, unlinkSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { errorCode, unlessAbsent } from './files.js';

export interface Removed {
  files: number;
  bytes: number;
  /** What lies on another file system, or is not the user's to remove, as when a container wrote it as root. */
  left: string[];
}

export interface RemoveOptions {
  /** Only count. What is in a folder that may not be read goes uncounted, and the folder is among those `left`. */
  dryRun?: boolean;
  keeps?: (path: string) => boolean;
}

const refusals = ['EACCES', 'EPERM', 'EROFS', 'EBUSY', 'ENOTEMPTY'];

/** Removes what it may at and under each path. A link is removed and never followed. */
export function removeTrees(paths: readonly string[], { dryRun, keeps }: RemoveOptions = {}): Removed {
  const removed: Removed = { files: 0, bytes: 0, left: [] };
  const removeFile = (path: string, { nlink, size }: Stats): boolean => {
    if (keeps?.(path)) return false;
    if (!dryRun) unlessAbsent(() => unlinkSync(path));
    removed.files++;
    // Another name still holds the bytes of a file that has several.
    if (nlink === 1) removed.bytes += size;
    return true;
  };
  const removeFolder = (path: string, { mode, dev }: Stats): boolean => {
    if (!dryRun && (mode & 0o700) !== 0o700) chmodSync(path, mode | 0o700);
    const isEmpty = readdirSync(path)
      .map((name) => visit(join(path, name), dev))
      .every(Boolean);
    if (isEmpty && !dryRun) rmdirSync(path);
    return isEmpty;
  };
  /** Says whether it is gone. */
  const visit = (path: string, device?: number): boolean => {
    try {
      const entry = lstatSync(path, { throwIfNoEntry: false });
      if (!entry?.isDirectory()) return entry === undefined || removeFile(path, entry);
      if (entry.dev === (device ?? entry.dev)) return removeFolder(path, entry);
    } catch (error) {
      if (!refusals.includes(errorCode(error) ?? '')) throw error;
    }
    removed.left.push(path);
    return false;
  };
  for (const path of paths) visit(path);
  return removed;
}

/** A sentence for whoever asked that they be removed. */
export function describeLeft(left: readonly string[]): string[] {
  const [first, ...others] = left;
  const more = others.length > 0 ? `, and ${others.length} more` : '';
  return first === undefined ? [] : [`Could not remove ${first}${more}. Check who owns it, and that it is no mount.`];
}
