import { realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { isConfig, isDataFolder, isInstalled, isJson, isSource, packageMarks } from '../../domain/code-files.js';
import { formatPythonJson } from '../../domain/json.js';
import type { RunFolder } from '../run-folder.js';

/** Where a run's code is. Paths are absolute, and lead through no link. */
export interface Project {
  /** The spec's folder. */
  workDir: string;
  /** None is within another. */
  roots: string[];
  /** Folders that hold code for certain, since the spec names them or a file in them. */
  anchors: string[];
  /** The spec's commands, and then all of it. */
  text: string;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(join(folder, sep));
}

/** A home folder and its like hold many things that are no part of one project. */
export function holdsAnything(folder: string): boolean {
  return [homedir(), tmpdir()].some((place) => isWithin(realPath(place) ?? place, folder));
}

export function projectOf({ spec, specDir, record }: RunFolder): Project {
  const workDir = realpathSync(specDir);
  const filled = (text: string): string =>
    text.replaceAll('${spec_dir}', () => workDir).replaceAll('${program}', () => spec.program ?? '');
  const text = [...spec.jobs.map(({ command }) => command.join(' ')), formatPythonJson(record.document)].join('\n');
  const named = spec.jobs.flatMap(({ command, cwd = '.' }) =>
    [...new Set([...command, ...text.split(/[\s"'=,;]+/)].map(filled))]
      .filter((word) => isSource(word) || isConfig(word) || isJson(word) || command[0] === word)
      .flatMap((word) => fileAt(resolve(workDir, filled(cwd), word)) ?? []),
  );
  const scripts = named.filter((path) => isSource(path) && !/\/(site|dist)-packages\//.test(path));
  const tops = [...new Set([workDir, ...scripts.map(dirname)].map(topOf))];
  const roots = tops.filter((top) => !tops.some((other) => other !== top && isWithin(top, other)));
  const isOwn = (path: string, root: string): boolean =>
    isWithin(path, root) &&
    !dirname(path)
      .slice(root.length)
      .split(sep)
      .some((name) => isDataFolder(name) || isInstalled(name));
  const others = named.filter((path) => roots.some((root) => isOwn(path, root)));
  return { workDir, roots, anchors: [...new Set([workDir, ...[...scripts, ...others].map(dirname)])], text };
}

/** The checkout that the folder is in, or else its Python package, or else itself. */
function topOf(folder: string): string {
  const above: string[] = [];
  for (let next = folder; !holdsAnything(next); next = dirname(next)) above.push(next);
  const firstWith = (marks: string[]): string | undefined =>
    above.find((next) => marks.some((mark) => realPath(join(next, mark))));
  return firstWith(['.git']) ?? firstWith(packageMarks) ?? folder;
}

function fileAt(path: string): string | undefined {
  const real = realPath(path);
  return real !== undefined && statSync(real).isFile() ? real : undefined;
}

/** The text may be no path at all, so every fault is a no. */
export function realPath(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/** Nearest first, and without `/`. */
export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === dirname(parent) ? [] : [parent, ...foldersAbove(parent)];
}
