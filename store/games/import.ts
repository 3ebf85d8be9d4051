import { UserError } from '../../domain/errors.js';
import type { GameRecord } from '../../domain/games/record.js';
import { reconcile, type GameSource, type Reading, type Reconciled } from '../../domain/games/sources.js';
import { checkPlayerCount } from '../../domain/ratings/fit.js';
import { Tally } from '../../domain/ratings/tally.js';
import { GamesDigest, KnownSources } from './digest.js';
import { findGameFiles } from './find.js';
import { readGames } from './read.js';

export interface ImportOptions {
  /** The `sources` that the last import returned. */
  earlier?: readonly GameSource[];
  /** The player that a name in a file stands for. Default: the name itself. */
  rename?: (name: string) => string;
}

export interface Skipped {
  unfinished: number;
  broken: number;
  /** Games of a player against itself, which say nothing about its strength. */
  selfPlay: number;
}

/** A file that could not be read or, with a `line`, one of the first few broken records in it. */
export interface Problem {
  path: string;
  line?: number;
  message: string;
}

export interface Imported extends Reconciled {
  skipped: Skipped;
  problems: Problem[];
}

interface Scan {
  path: string;
  /** Absent if the file has no game that counts. */
  reading?: Reading;
  skipped: Skipped;
  problems: Problem[];
}

const maxProblemsPerFile = 3;
const unnamed = 'The game lacks a name. Give first and second; or in PGN, White and Black; or in SGF, PB and PW.';

/**
 * Reads game files and folders, going on past bad ones. The `sources` that come back take the place of `earlier`, so
 * importing again changes nothing. Give every path each time: a file that is left out counts as moved or deleted.
 */
export async function importGames(paths: readonly string[], options: ImportOptions = {}): Promise<Imported> {
  const { earlier = [], rename = (name) => name } = options;
  const known = new KnownSources();
  for (const source of earlier) known.add(source);

  const scans: Scan[] = [];
  for (const path of await findGameFiles(paths)) {
    const scan = await scanFile(path, known, rename).catch((error: unknown) => failedScan(path, error));
    if (scan.reading) known.add(scan.reading.source);
    scans.push(scan);
  }

  const { sources, copies } = reconcile(
    earlier,
    scans.flatMap(({ reading }) => reading ?? []),
  );
  const copied = new Set(copies.map(({ path }) => path));
  const originals = scans.filter(({ path }) => !copied.has(path));
  const total = (reason: keyof Skipped): number => originals.reduce((sum, { skipped }) => sum + skipped[reason], 0);
  return {
    sources,
    copies,
    skipped: { unfinished: total('unfinished'), broken: total('broken'), selfPlay: total('selfPlay') },
    problems: originals.flatMap(({ problems }) => problems),
  };
}

async function scanFile(path: string, known: KnownSources, rename: (name: string) => string): Promise<Scan> {
  const scan = emptyScan(path);
  const tally = new Tally();
  const digest = new GamesDigest(known);
  const skipBroken = (line: number, message: string): void => {
    if (++scan.skipped.broken <= maxProblemsPerFile) scan.problems.push({ path, line, message });
  };
  const take = (record: GameRecord): void => {
    if (record.kind === 'unfinished') return void scan.skipped.unfinished++;
    if (record.kind === 'broken') return skipBroken(record.line, record.problem);
    if (record.first === undefined || record.second === undefined) return skipBroken(record.line, unnamed);
    const [first, second] = [rename(record.first), rename(record.second)];
    if (first === second) return void scan.skipped.selfPlay++;
    tally.add(first, second, record.score);
    checkPlayerCount(tally.playerCount);
    digest.add(record.text);
  };

  const format = await readGames(path, take);
  if (tally.games === 0) {
    const isEmpty = Object.values(scan.skipped).every((count) => count === 0);
    return isEmpty ? { ...scan, problems: [{ path, message: 'It holds no games.' }] } : scan;
  }
  const { games, firstGameDigest, beginsWith } = digest;
  const source = { path, format, games, digest: digest.current(), firstGameDigest, pairs: tally.pairs() };
  return { ...scan, reading: { source, beginsWith } };
}

function failedScan(path: string, error: unknown): Scan {
  if (!(error instanceof UserError)) throw error;
  return { ...emptyScan(path), problems: [{ path, message: error.message }] };
}

function emptyScan(path: string): Scan {
  return { path, skipped: { unfinished: 0, broken: 0, selfPlay: 0 }, problems: [] };
}
