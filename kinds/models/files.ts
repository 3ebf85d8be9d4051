import type { BigIntStats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import pMap from 'p-map';
import { escapePath, glob, type GlobOptions } from 'tinyglobby';
import { hashText } from '../../store/digests/hash.js';
import { errorCode } from '../../store/files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { walkFiles } from '../../store/walk.js';
import { modelNames, plainStems } from './names.js';
import type { ModelRun } from './roster.js';

export interface FileLook {
  /** Changes whenever the file's content may have. */
  stamp: string;
  /** A copy may carry its source's time of modification, so this is also no earlier than its inode's last change. */
  changedAt: number;
  /** Stays the same when it is renamed. */
  identity: string;
}

/** The files that a spec's patterns match, less the run's own. */
export function matchFiles(run: RunFolder, patterns: readonly string[], expand = false): Promise<string[]> {
  return match(run, patterns, { expandDirectories: expand });
}

/** The files and folders that are models. A folder that holds another match only groups them. */
export async function listModelFiles(run: ModelRun): Promise<{ path: string; stem: string }[]> {
  const { patterns, filesByStem } = run.spec.models;
  const found = await match(run, patterns, { onlyFiles: filesByStem === true, expandDirectories: false });
  const groups = new Set([...found, `${run.dir}/`].flatMap(foldersAbove));
  const paths = found.filter((path) => !groups.has(path));
  const stems = filesByStem ? plainStems(paths, patterns) : modelNames(paths, absolutePatterns(run, patterns));
  return paths.map((path, index) => ({ path: path.replace(/\/$/, ''), stem: stems[index] as string }));
}

/** A folder's path ends in a slash. */
async function match(run: RunFolder, patterns: readonly string[], options: GlobOptions): Promise<string[]> {
  const paths = await glob(patterns.map(withHome), { ...options, cwd: run.specDir, absolute: true });
  return paths.filter((path) => !path.startsWith(run.dir + sep)).sort();
}

function withHome(pattern: string): string {
  return pattern.replace(/^~(?=\/)/, homedir());
}

function absolutePatterns(run: RunFolder, patterns: readonly string[]): string[] {
  return patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => resolve(escapePath(run.specDir), withHome(pattern)));
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\/(?=.)/g)].map(({ index }) => path.slice(0, index + 1));
}

/** A folder is looked at as a whole. Undefined only if there is nothing there, or nothing but folders. */
export async function lookAt(path: string): Promise<FileLook | undefined> {
  const stats = await statOf(path);
  if (!stats?.isDirectory()) return stats && lookOf(stats);
  let looks: FileLook[];
  try {
    const inside = await pMap(
      await walkFiles(path, ['.']),
      async (file) => [file, await statOf(join(path, file))] as const,
      { concurrency: 16 },
    );
    looks = inside.flatMap(([file, stats]) =>
      stats ? [{ ...lookOf(stats), stamp: `${file}:${lookOf(stats).stamp}` }] : [],
    );
  } catch (error) {
    // Its digest will show that it may not be read, or that it is being removed.
    if (errorCode(error) === 'EACCES' || errorCode(error) === 'ENOENT') return lookOf(stats);
    throw error;
  }
  if (looks.length === 0) return undefined;
  const changedAt = looks.reduce((latest, look) => Math.max(latest, look.changedAt), lookOf(stats).changedAt);
  return { ...lookOf(stats), stamp: hashText(looks.map(({ stamp }) => stamp).join('\n')), changedAt };
}

function lookOf({ size, mtimeNs, mtimeMs, ctimeNs, ctimeMs, ino, birthtimeNs }: BigIntStats): FileLook {
  return {
    stamp: `${size}:${mtimeNs}:${ctimeNs}:${ino}`,
    changedAt: Math.max(Number(mtimeMs), Number(ctimeMs)),
    identity: `${ino}:${birthtimeNs}`,
  };
}

async function statOf(path: string): Promise<BigIntStats | undefined> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export async function isForbidden(path: string): Promise<boolean> {
  try {
    for (const file of await walkFiles('/', [path])) await (await open(file)).close();
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES';
  }
}
