import { UserError } from '../../domain/errors.js';
import type { GameRecord } from '../../domain/games/record.js';
import type { Reading } from '../../domain/games/sources.js';
import { checkPlayerCount } from '../../domain/ratings/fit.js';
import { Tally } from '../../domain/ratings/tally.js';
import { fingerprintOf, GamesDigest, type KnownSources } from './digest.js';
import type { Problem } from './find.js';
import { readGames } from './read.js';

export interface Skipped {
  unfinished: number;
  broken: number;
  /** Games of a player against itself, which say nothing about its strength. */
  selfPlay: number;
}

export interface Scan {
  path: string;
  /** Absent if the file has no game that counts. */
  reading?: Reading;
  skipped: Skipped;
  problems: Problem[];
}

const maxProblemsPerFile = 3;
const unnamed = 'The game lacks a name. Give first and second; or in PGN, White and Black; or in SGF, PB and PW.';
const whoseScore = "does not say whose score it gives, Black's or White's. Write 1-0 or B+, or use first and second.";

/** Reads each file, and notes which of the others, or of those already `known`, it begins with. */
export async function scanFiles(
  paths: string[],
  known: KnownSources,
  rename: (name: string) => string,
): Promise<Scan[]> {
  const scan = (path: string): Promise<Scan> =>
    scanFile(path, known, rename).catch((error: unknown) => failedScan(path, error));
  const scans: Scan[] = [];
  for (const path of paths) {
    scans.push(await scan(path));
    const source = scans.at(-1)?.reading?.source;
    if (source) known.add(source);
  }
  // A packed file can be smaller than an older copy of itself, and so have been read before that copy was known.
  const fewestLater = new Map<string, number>();
  for (const [index, { path, reading }] of [...scans.entries()].reverse()) {
    if (reading === undefined) continue;
    const { games, firstGameDigest } = reading.source;
    if (games > (fewestLater.get(firstGameDigest) ?? games)) scans[index] = await scan(path);
    else fewestLater.set(firstGameDigest, games);
  }
  return scans;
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
    if (record.colours) throw new UserError(`Line ${record.line} ${whoseScore}`);
    if (record.first === undefined || record.second === undefined) return skipBroken(record.line, unnamed);
    const [first, second] = [rename(record.first), rename(record.second)];
    if (first === second) return void scan.skipped.selfPlay++;
    tally.add(first, second, record.score, fingerprintOf(record));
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
