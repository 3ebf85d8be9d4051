import { basename, relative } from 'node:path';
import pMap from 'p-map';
import { formatOfName } from '../../domain/games/format.js';
import { hashText } from '../../store/digests/hash.js';
import { readRecord, replaceFile } from '../../store/files.js';
import { importGames, type Imported } from '../../store/games/import.js';
import { lookAt, matchFiles } from '../models/files.js';
import { readRoster } from '../models/roster.js';
import type { ZooRun } from './league.js';

export interface Imports extends Imported {
  /** Of the files as they were read. While it holds, they need not be read again. */
  fingerprint: string;
}

export function readImports(run: ZooRun): Imports | undefined {
  return readRecord(run.path('imports.json'));
}

/** Brings the games of the spec's `import` up to date. Those of a file that has since gone are kept. */
export async function refreshImports(run: ZooRun): Promise<void> {
  const { paths, fingerprint } = await findImports(run);
  const earlier = readImports(run);
  if (earlier?.fingerprint === fingerprint) return;
  const imported = await importGames(paths, { earlier: earlier?.sources, rename: modelNames(run) });
  replaceFile(run.path('imports.json'), JSON.stringify({ ...imported, fingerprint }), { flush: true });
}

export async function findImports(run: ZooRun): Promise<{ paths: string[]; fingerprint: string }> {
  const named = await matchFiles(run, run.spec.imports);
  const inFolders = (await matchFiles(run, run.spec.imports, true)).filter((path) => formatOfName(path));
  const paths = [...new Set([...named, ...inFolders])];
  const stamps = await pMap(paths, async (path) => [path, (await lookAt(path))?.stamp], { concurrency: 32 });
  return { paths, fingerprint: hashText(JSON.stringify(stamps)) };
}

/** Game files often name a player by its checkpoint's path. The first model at a path is the one that they mean. */
function modelNames(run: ZooRun): (written: string) => string {
  const aliases = readRoster(run).models.flatMap(({ path, name }) =>
    [path, relative(run.specDir, path), basename(path)].map((alias): [string, string] => [alias, name]),
  );
  const names = new Map(aliases.toReversed());
  return (written) => names.get(written) ?? written;
}
