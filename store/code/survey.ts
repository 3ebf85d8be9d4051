import type { Dirent } from 'node:fs';
import { access, constants, open, opendir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as names from '../../domain/code-files.js';
import { runFolderMark } from '../walk.js';
import { holdsAnything, isWithin, realPath, type Project } from './project.js';

/** A project's code, and all that lies beside it. Paths are absolute. */
export interface Survey {
  /** Those that hold code at any depth, each before those within it. */
  folders: string[];
  code: string[];
  rest: string[];
  bytes: number;
}

export const limits = { files: 20_000, entries: 100_000, bytes: 200 * 2 ** 20 };

/** A search of a data set is given up after this many entries with no code among them. */
const patience = 10_000;

export function isPastLimits({ code, rest, bytes }: Survey): boolean {
  return code.length > limits.files || code.length + rest.length > limits.entries || bytes > limits.bytes;
}

/** It stops soon after it is past the limits. */
export async function survey({ roots, anchors }: Pick<Project, 'roots' | 'anchors'>): Promise<Survey> {
  const found: Survey = { folders: [], code: [], rest: [], bytes: 0 };

  /** Says how many entries were searched in vain, or nothing if the folder holds code. */
  async function visit(
    dir: string,
    above: string[],
    { isLink = false, isInPackage = false } = {},
  ): Promise<number | undefined> {
    const real = realPath(dir) ?? dir;
    const isAnchored = anchors.some((anchor) => isWithin(anchor, dir));
    if (above.includes(real) || (names.isInstalled(basename(dir)) && !isAnchored)) return 0;
    const entries = await list(dir, isAnchored ? limits.entries + 1 : patience);
    const isInConfig = [...above.slice(1), dir].some((folder) => names.isConfigFolder(basename(folder)));
    const isDoubtful = !isInConfig && (isLink || (names.isDataFolder(basename(dir)) && !isInPackage));
    if (!isAnchored && (entries.length === patience || isForeign(dir, entries, isDoubtful))) return entries.length;

    const before = [found.folders.length, found.rest.length] as const;
    found.folders.push(dir);
    const code = await codeAmong(dir, entries, isInConfig, anchors.includes(dir) || roots.includes(dir));
    for (const [path, bytes] of code) {
      found.code.push(path);
      found.bytes += bytes;
    }
    const isPackage = code.has(join(dir, '__init__.py')) || basename(dir) === 'src';
    let [holdsCode, inVain] = [isAnchored || code.size > 0, entries.length];
    for (const entry of entries) {
      const path = join(dir, entry.name);
      if (code.has(path) || entry.name === '__pycache__') continue;
      const mayHoldCode = !entry.isFile() && (holdsCode || inVain < patience) && !isPastLimits(found);
      const searched = mayHoldCode
        ? await visit(path, [...above, real], { isLink: entry.isSymbolicLink(), isInPackage: isPackage })
        : 0;
      if (searched === undefined) holdsCode = true;
      else found.rest.push(path);
      // One data set among a package's folders must not use up all the patience.
      inVain += Math.min(searched ?? 0, patience / 10);
    }
    if (holdsCode) return undefined;
    [found.folders.length, found.rest.length] = before;
    return inVain;
  }

  for (const root of roots) await visit(root, []);
  return found;
}

function isForeign(dir: string, entries: readonly Dirent[], isDoubtful: boolean): boolean {
  const has = (marks: readonly string[]): boolean => entries.some(({ name }) => marks.includes(name));
  const isAmongAnything = holdsAnything(dirname(dir));
  if (has([runFolderMark, ...names.environmentMarks]) || (isAmongAnything && has(['.git', ...names.packageMarks])))
    return true;
  const needsSource = isDoubtful || (isAmongAnything && !names.isConfigFolder(basename(dir)));
  return needsSource && !entries.some(({ name }) => names.isSource(name));
}

/** The size of each file in the folder that is source or a small file of settings. */
async function codeAmong(
  dir: string,
  entries: readonly Dirent[],
  isInConfig: boolean,
  isNamed: boolean,
): Promise<Map<string, number>> {
  const files = entries.flatMap((entry) => (entry.isDirectory() || entry.name.startsWith('.') ? [] : [entry.name]));
  const isBesideSource = isNamed || files.some(names.isSource);
  const isSettings = (name: string): boolean =>
    names.isConfig(name) ||
    (names.isJson(name) && (isInConfig || !names.isDataFolder(basename(dir)))) ||
    (names.isPlainText(name) && isInConfig);
  const holdsSettings =
    isBesideSource || isInConfig || files.every((name) => names.isConfig(name) || /^readme/i.test(name));
  const code = new Map<string, number>();
  for (const name of files) {
    const path = join(dir, name);
    const isSource = names.isSource(name) || (!name.includes('.') && files.length < 200 && (await hasShebang(path)));
    if (!isSource && !(holdsSettings && isSettings(name))) continue;
    const size = await readableSize(path);
    if (size <= names.mostBytes[isSource ? 'source' : 'config']) code.set(path, size);
  }
  return code;
}

/** In order of name. What cannot be listed holds no code that a job could read. */
async function list(dir: string, most: number): Promise<Dirent[]> {
  const entries: Dirent[] = [];
  for await (const entry of await opendir(dir, { bufferSize: 256 }).catch(() => []))
    if (entries.push(entry) === most) break;
  return entries.sort((one, other) => (one.name < other.name ? -1 : 1));
}

async function readableSize(path: string, mode = constants.R_OK): Promise<number> {
  const stats = await access(path, mode).then(
    () => stat(path),
    () => undefined,
  );
  return stats?.isFile() ? stats.size : Infinity;
}

async function hasShebang(path: string): Promise<boolean> {
  if ((await readableSize(path, constants.R_OK | constants.X_OK)) === Infinity) return false;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2).finally(() => file.close());
  return buffer.toString() === '#!';
}
