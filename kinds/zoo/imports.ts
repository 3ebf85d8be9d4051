import { basename, relative } from 'node:path';
import pMap from 'p-map';
import { formatOfName } from '../../domain/games/format.js';
import type { PairOutcomes } from '../../domain/ratings/tally.js';
import { hashText } from '../../store/digests/hash.js';
import { readRecord, replaceFile } from '../../store/files.js';
import { importGames, type Imported } from '../../store/games/import.js';
import { lookAt, matchFiles } from '../models/files.js';
import { readRoster } from '../models/roster.js';
import type { Model } from '../models/rules/roster.js';
import type { ZooRun } from './league.js';

export interface Imports extends Imported {
  /** Of the files as they were read. While it holds, they need not be read again. */
  fingerprint: string;
}

export function readImports(run: ZooRun): Imports | undefined {
  return readRecord(run.path('imports.json'));
}

/** The imported results. A model may have been found since its games were read, so names are looked up again. */
export function importedPairs(run: ZooRun): PairOutcomes[] {
  const sources = readImports(run)?.sources ?? [];
  if (sources.length === 0) return [];
  const rename = modelNames(run);
  return sources
    .flatMap(({ pairs }) => pairs.map((pair) => ({ ...pair, first: rename(pair.first), second: rename(pair.second) })))
    .filter(({ first, second }) => first !== second);
}

/** Brings the games of the spec's `import` up to date. Those of a file that has since gone are kept. */
export async function refreshImports(run: ZooRun): Promise<void> {
  const { paths, inFolders, fingerprint } = await findImports(run);
  const earlier = readImports(run);
  if (earlier?.fingerprint === fingerprint) return;
  const imported = await importGames(paths, { earlier: earlier?.sources, rename: modelNames(run), inFolders });
  replaceFile(run.path('imports.json'), JSON.stringify({ ...imported, fingerprint }), { flush: true });
}

export async function findImports(run: ZooRun): Promise<{ paths: string[]; inFolders: string[]; fingerprint: string }> {
  const named = await matchFiles(run, run.spec.imports);
  const inFolders = await matchFiles(run, run.spec.imports, true);
  const paths = [...new Set([...named, ...inFolders.filter(formatOfName)])];
  const stamps = await pMap(paths, async (path) => [path, (await lookAt(path))?.stamp], { concurrency: 32 });
  return { paths, inFolders, fingerprint: hashText(JSON.stringify([stamps, inFolders])) };
}

/**
 * Game files often name a player by its checkpoint's path. The first model at a path is the one that they mean. A file
 * name that several folders share, such as best.pt, means none of them.
 */
function modelNames(run: ZooRun): (written: string) => string {
  const { models } = readRoster(run);
  const meanings = new Map<string, Model | undefined>();
  for (const model of models) {
    for (const alias of [model.path, relative(run.specDir, model.path), basename(model.path)]) {
      if (!meanings.has(alias)) meanings.set(alias, model);
      else if (meanings.get(alias)?.path !== model.path) meanings.set(alias, undefined);
    }
  }
  for (const model of models) meanings.set(model.name, model);
  return (written) => meanings.get(written.replace(/^\.\//, ''))?.name ?? written;
}
