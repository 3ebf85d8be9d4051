import { resolve } from 'node:path';
import { listModelFiles } from './files.js';
import type { ModelRun } from './roster.js';
import { numberIn, oldestFirst } from './rules/roster.js';

export interface NamedFile {
  name: string;
  path: string;
}

/** For a dry run: the files that match now, oldest first, with stand-ins to make up `least`. */
export async function previewModels(
  run: ModelRun,
  least: number,
): Promise<{ models: NamedFile[]; found: number; warnings: string[] }> {
  const { patterns, number, follows } = run.spec.models;
  const files = oldestFirst(await listModelFiles(run), number);
  const standIns = ['A', 'B'].slice(files.length, least).map((letter) => `MODEL-${letter}`);
  const unnumbered = number === undefined ? undefined : files.find(({ stem }) => numberIn(stem, number) === undefined);
  const twin = files.find(({ stem }, index) => files[index - 1]?.stem === stem);
  const warnings = [
    files.length === 0 && follows === undefined && `Nothing matches ${patterns.join(', ')} in ${run.specDir} yet.`,
    unnumbered && `number finds none in ${unnumbered.stem}, so it counts as older than those that have one.`,
    twin && `Several files have the stem ${twin.stem}. All but the first get part of their digest added to their name.`,
  ];
  return {
    models: [
      ...files.map(({ stem, path }) => ({ name: stem, path })),
      ...standIns.map((name) => ({ name, path: resolve(run.specDir, name) })),
    ],
    found: files.length,
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}
