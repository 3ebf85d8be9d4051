import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { formatOfName } from '../../domain/games/format.js';

/**
 * The files at `paths`, with each folder replaced by the game files under it: absolute, each once however it is
 * reached, and smallest first. A path that leads nowhere is kept, so that reading it reports why.
 */
export async function findGameFiles(paths: readonly string[]): Promise<string[]> {
  const files = new Map<string, { path: string; size: number }>();
  for (const given of paths) {
    for (const path of await expand(resolve(given))) {
      const identity = await realpath(path).catch(() => path);
      const size = (await stat(path).catch(() => undefined))?.size ?? 0;
      if (!files.has(identity)) files.set(identity, { path, size });
    }
  }
  return [...files.values()].sort((a, b) => a.size - b.size).map(({ path }) => path);
}

async function expand(path: string): Promise<string[]> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  if (!isFolder) return [path];
  const found = (await glob('**', { cwd: path, absolute: true })).filter((file) => formatOfName(file) !== undefined);
  return found.length > 0 ? found.sort() : [path];
}
