import { statSync } from 'node:fs';

/** The mode for a file in `folder` that holds what `source` does: whoever may not read the one may not read the other. */
export function modeOfCopy(source: string, folder: string): number {
  const { mode, gid } = statSync(source);
  if (mode & 0o004) return 0o666;
  const { mode: folderMode, gid: folderGid } = statSync(folder);
  const group = folderMode & 0o2000 ? folderGid : process.getegid?.();
  return mode & 0o040 && group === gid ? 0o660 : 0o600;
}

/** The same for a folder, which is entered by those who may read it. */
export function withSearch(mode: number): number {
  return mode | ((mode & 0o444) >> 2);
}
