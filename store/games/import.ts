import { reconcile, type GameSource, type Reconciled } from '../../domain/games/sources.js';
import { KnownSources } from './digest.js';
import { findGameFiles, type Problem } from './find.js';
import { scanFiles, type Skipped } from './scan.js';

export interface ImportOptions {
  /** The `sources` that the last import returned. */
  earlier?: readonly GameSource[];
  /** The player that a name in a file stands for. Default: the name itself. */
  rename?: (name: string) => string;
  /** What the caller has found in folders itself. Only the game files among them are read. */
  inFolders?: readonly string[];
}

export interface Imported extends Reconciled {
  skipped: Skipped;
  problems: Problem[];
}

/**
 * Reads game files and folders, going on past bad ones. The `sources` that come back take the place of `earlier`, so
 * importing again changes nothing. Give every path each time: a file that is left out counts as moved or deleted.
 */
export async function importGames(paths: readonly string[], options: ImportOptions = {}): Promise<Imported> {
  const { earlier = [], rename = (name) => name, inFolders = [] } = options;
  const known = new KnownSources();
  for (const source of earlier) known.add(source);

  const { files, unread } = await findGameFiles(paths, inFolders);
  const scans = await scanFiles(files, known, rename);
  const readings = scans.flatMap(({ reading }) => reading ?? []).sort((a, b) => a.source.games - b.source.games);
  const { sources, copies } = reconcile(earlier, readings);
  const copied = new Set(copies.map(({ path }) => path));
  const originals = scans.filter(({ path }) => !copied.has(path));
  const total = (reason: keyof Skipped): number => originals.reduce((sum, { skipped }) => sum + skipped[reason], 0);
  return {
    sources,
    copies,
    skipped: { unfinished: total('unfinished'), broken: total('broken'), selfPlay: total('selfPlay') },
    problems: [...originals.flatMap(({ problems }) => problems), ...unread],
  };
}
