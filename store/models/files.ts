import { open, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, parse, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { errorCode } from '../files.js';
import type { RunFolder } from '../run-folder.js';
import type { ModelRun } from './roster.js';

export interface FileLook {
  /** Changes whenever the file's content may have. */
  stamp: string;
  /** A copy may carry its source's time of modification, so this is also no earlier than its inode's last change. */
  changedAt: number;
}

/** The files that a spec's patterns match, less the run's own. */
export async function matchFiles(run: RunFolder, patterns: readonly string[], expand = false): Promise<string[]> {
  const expanded = patterns.map((pattern) => pattern.replace(/^~(?=\/)/, homedir()));
  const paths = await glob(expanded, { cwd: run.specDir, absolute: true, expandDirectories: expand });
  return paths.filter((path) => !path.startsWith(run.dir + sep)).sort();
}

/** Where every checkpoint is a folder with a file of one name in it, the folder names the model. */
export async function listModelFiles(run: ModelRun): Promise<{ path: string; stem: string }[]> {
  const { patterns } = run.spec.models;
  const fixedNames = patterns.filter((pattern) => isDynamicPattern(pattern)).map((pattern) => basename(pattern));
  const stemOf = (path: string): string =>
    fixedNames.includes(basename(path)) ? basename(dirname(path)) : parse(path).name;
  return (await matchFiles(run, patterns)).map((path) => ({ path, stem: stemOf(path) }));
}

/** Undefined only if the file is not there. */
export async function lookAt(path: string): Promise<FileLook | undefined> {
  try {
    const { size, mtimeNs, mtimeMs, ctimeNs, ctimeMs, ino } = await stat(path, { bigint: true });
    return { stamp: `${size}:${mtimeNs}:${ctimeNs}:${ino}`, changedAt: Math.max(Number(mtimeMs), Number(ctimeMs)) };
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export async function isForbidden(path: string): Promise<boolean> {
  try {
    await (await open(path)).close();
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES';
  }
}
