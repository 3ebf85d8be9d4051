import { statSync } from 'node:fs';

/** The mode for a file in `folder` that holds what `source` does: whoever may not use the one may not use the other. */
export function modeOfCopy(source: string, folder: string): number {
  const { mode, gid } = statSync(source);
  const { mode: folderMode, gid: folderGid } = statSync(folder);
  const group = folderMode & 0o2000 ? folderGid : process.getegid?.();
  // To the source, the members of another group are others.
  const ofGroup = group === gid ? mode & 0o060 : (mode & 0o006) << 3;
  return 0o600 | ofGroup | (mode & 0o006);
}

/** The same for a folder, which is entered by those who may read it. */
export function withSearch(mode: number): number {
  return mode | ((mode & 0o444) >> 2);
}
