import { existsSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../files.js';
import { modeOfCopy, withSearch } from '../modes.js';
import type { RunFolder } from '../run-folder.js';
import { runFolderMark } from '../walk.js';
import { foldersAbove, isWithin, realPath, type Project } from './project.js';

/**
 * Links what was not copied into the tree. Run folders, and what lies above the project, are linked only if `text`
 * mentions them, and nothing leads back to this run: a search that follows links would never end.
 */
export function linkRest(run: RunFolder, tree: string, { roots }: Project, rest: string[], text: string): void {
  const wordsOf = (text: string): string[] => text.split(/[^\w-]+/).filter(Boolean);
  const words = new Set(wordsOf(text));
  const isMentioned = (path: string): boolean => wordsOf(basename(path)).every((word) => words.has(word));
  const own = realpathSync(run.dir);
  const linkOne = (path: string): void => {
    const real = realPath(path) ?? path;
    if (real === own || (isRunFolder(path) && !isMentioned(path))) return;
    if (!isWithin(own, real) || roots.some((root) => isWithin(root, real))) return link(path, join(tree, path));
    mkdirSync(join(tree, path), { recursive: true, mode: modeInTree(tree, path) | 0o700 });
    entriesOf(path).forEach(linkOne);
  };

  let levels = 2;
  while (levels < 20 && text.includes('../'.repeat(levels + 1))) levels++;
  const above = roots.flatMap((root) => [...foldersAbove(root), '/'].slice(0, levels)).flatMap(entriesOf);
  const neighbours = above.filter((path) => isMentioned(path) && !roots.some((root) => isWithin(root, path)));
  [...rest, ...neighbours].forEach(linkOne);
}

/** What is there already stays, and a folder that the tree no longer has gets nothing. */
export function link(target: string, path: string): void {
  try {
    symlinkSync(target, path);
  } catch (error) {
    if (!['EEXIST', 'ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) throw error;
  }
}

export function isRunFolder(path: string): boolean {
  return existsSync(join(path, runFolderMark));
}

export function modeInTree(tree: string, path: string): number {
  return statSync(path).mode & withSearch(modeOfCopy(path, dirname(join(tree, path))));
}

/** A folder that cannot be listed shows nothing. */
function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
