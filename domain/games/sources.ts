import { Tally, type PairOutcomes } from '../ratings/tally.js';
import { unpackedName, type GameFormat } from './format.js';

/** The games that one file held when it was last read. Plain data, fit for JSON. */
export interface GameSource {
  path: string;
  format: GameFormat;
  games: number;
  /** Of all its games, in order. */
  digest: string;
  firstGameDigest: string;
  pairs: readonly PairOutcomes[];
}

export interface Reading {
  source: GameSource;
  /** The digests of the sources, known before this reading, whose games this file begins with or consists of. */
  beginsWith: ReadonlySet<string>;
}

export interface Reconciled {
  /** No game is in two of these. */
  sources: GameSource[];
  /** Files left out, because another holds all their games. */
  copies: { path: string; of: string }[];
}

/** Two real matches can leave the same few rows of bare results. This many, or any moves, are not chance. */
const rowsBeyondChance = 30;

/** A file may succeed a source whose key is one of its own. */
interface Likeness {
  keyOfSource(source: GameSource): string;
  keysOfFile(reading: Reading): Iterable<string>;
}

/** A file with the same path and the same first game is the same file, whatever has been edited further on. */
const inPlace: Likeness = {
  keyOfSource: ({ path, firstGameDigest }) => `${firstGameDigest} ${path}`,
  keysOfFile: ({ source }) => [inPlace.keyOfSource(source)],
};

const byContent: Likeness = { keyOfSource: ({ digest }) => digest, keysOfFile: ({ beginsWith }) => beginsWith };

/**
 * Joins the files just read, shortest first, to those imported earlier. A file replaces the earlier source that it is
 * a version of: moved, grown or corrected. Sources whose files have gone are kept.
 */
export function reconcile(earlier: readonly GameSource[], readings: readonly Reading[]): Reconciled {
  const { originals, copies } = separateCopies(readings);
  const begun = new Set(readings.flatMap(({ beginsWith }) => [...beginsWith]));
  const unclaimed = new Set(originals);

  const notInPlace = withoutSuccessor(earlier, unclaimed, inPlace);
  const notMoved = withoutSuccessor(notInPlace, unclaimed, byContent);
  const gone = notMoved.filter((source) => !(isDistinctive(source) && begun.has(source.digest)));
  return { sources: [...gone, ...originals.map(({ source }) => source)], copies };
}

export function tallyOf(sources: readonly GameSource[]): Tally {
  return new Tally(sources.flatMap(({ pairs }) => pairs));
}

function separateCopies(readings: readonly Reading[]): { originals: Reading[]; copies: Reconciled['copies'] } {
  const holders = new Map<string, string>();
  const originals: Reading[] = [];
  const copies: Reconciled['copies'] = [];
  for (const reading of readings.toReversed()) {
    const { source, beginsWith } = reading;
    const twin = `${source.digest} ${unpackedName(source.path)}`;
    const holder = holders.get(isDistinctive(source) ? source.digest : twin);
    if (holder !== undefined) {
      copies.push({ path: source.path, of: holder });
    } else {
      originals.push(reading);
      for (const digest of beginsWith) holders.set(digest, source.path);
      // A packed file beside its original is a copy, however few its games.
      holders.set(twin, source.path);
    }
  }
  return { originals: originals.reverse(), copies: copies.reverse() };
}

function isDistinctive({ pairs, games }: GameSource): boolean {
  return pairs.some(({ fingerprints }) => fingerprints) || games >= rowsBeyondChance;
}

/** Each file succeeds one source at most, so two short files with the same rows are still two after both have moved. */
function withoutSuccessor(sources: readonly GameSource[], unclaimed: Set<Reading>, likeness: Likeness): GameSource[] {
  const candidates = new Map<string, Reading[]>();
  for (const reading of unclaimed) {
    for (const key of likeness.keysOfFile(reading)) {
      if (!candidates.has(key)) candidates.set(key, []);
      candidates.get(key)!.push(reading);
    }
  }
  // The longest go first, because they have the fewest files to choose from.
  return sources
    .toSorted((a, b) => b.games - a.games)
    .filter((source) => {
      const successor = candidates.get(likeness.keyOfSource(source))?.find((reading) => unclaimed.has(reading));
      if (successor) unclaimed.delete(successor);
      return !successor;
    });
}
