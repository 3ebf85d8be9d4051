import { statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { escapePath, glob } from 'tinyglobby';
import { expandWord, showWord, type MacroValues } from '../domain/jobs/macros.js';
import { naturalOrder } from '../domain/text.js';
import type { MetricFiles } from '../store/attempt.js';
import { unlessAbsent } from '../store/files.js';
import { formatByName } from './decoders/formats.js';

/** What `metrics_from` comes to for one job. */
export function metricFilesOf(templates: readonly string[], macros: MacroValues): MetricFiles[] {
  const fill = (template: string): string => showWord(expandWord(template, macros), '');
  return templates.map((template) => ({
    path: fill(template),
    pattern: template.replace(/\$?\$\{[^}]*\}/g, (macro) => escapePath(fill(macro))),
  }));
}

/** The files that a path or pattern names, from `cwd`. A folder stands for its TensorBoard events, or else its tables. */
export async function findFiles({ path, pattern }: MetricFiles, cwd: string): Promise<string[]> {
  const isFolder = (path: string): boolean | undefined => unlessAbsent(() => statSync(path))?.isDirectory();
  const matches =
    isFolder(resolve(cwd, path)) === undefined
      ? await glob(pattern, { cwd, absolute: true, onlyFiles: false, expandDirectories: false })
      : [resolve(cwd, path)];
  const files = await Promise.all(matches.map(async (match) => (isFolder(match) ? filesIn(match) : [match])));
  return [...new Set(files.flat())].sort(naturalOrder);
}

async function filesIn(folder: string): Promise<string[]> {
  const files = await glob('**', { cwd: folder, absolute: true });
  const events = files.filter(isEventFile);
  return events.length > 0 ? events : files.filter((file) => /\.(csv|jsonl)$/.test(file));
}

export function isEventFile(path: string): boolean {
  return formatByName(basename(path)) === 'events';
}

/** All of a folder's event files are one source. Any other file is its own. */
export function placeOf(path: string): string {
  return isEventFile(path) ? dirname(path) : join(dirname(path), parse(path).name);
}
