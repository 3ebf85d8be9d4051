import { existsSync } from 'node:fs';

/** A run's folder cannot be seen. That says nothing of what is in it. */
export class FolderAway extends Error {
  constructor(dir: string) {
    super(`${dir} cannot be seen. The run goes on when it is back. If it is gone for good, cancel the run.`);
  }
}

/** The record of each run folder that this process is working in, by the folder's path with a slash. */
const held = new Map<string, string>();

/** From now on, a file in the folder counts as absent, and is made, only while the folder itself is there. */
export function holdFolder(dir: string): void {
  held.set(`${dir}/`, `${dir}/run.json`);
}

export function releaseFolder(dir: string): void {
  held.delete(`${dir}/`);
}

/** Throws if the path is in a held folder that is away. */
export function checkInSight(path: string): void {
  for (const [folder, record] of held)
    if (path.startsWith(folder) && path !== record && !existsSync(record)) throw new FolderAway(folder.slice(0, -1));
}
