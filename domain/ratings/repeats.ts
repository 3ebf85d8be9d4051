import { gamesIn, outcomeKinds, type Outcomes, type PairOutcomes } from './tally.js';

/** In characters of base 64. Only games of one ordered pair are compared, so 48 bits keep a million of them apart. */
export const fingerprintLength = 8;
/** Two players are exhausted once under one in this many of their games has been played only once. */
const gamesPerNovelty = 100;

/** Games that have the same players, opening position and moves. */
export interface Repeats {
  /** How many games there are, with each counted once. */
  distinct: number;
  /** How many of those were played more than once. */
  repeated: number;
  /** How often the least and the most repeated of them were played. */
  fewest: number;
  most: number;
}

/** A pair's results with each game counted once. The same moves can end two ways, as on time, and then share that one. */
export function distinctOutcomes(pair: PairOutcomes): Outcomes {
  const distinct = { wins: pair.wins, draws: pair.draws, losses: pair.losses };
  for (const copies of repeatedGames(pair))
    for (const kind of outcomeKinds) distinct[kind] -= copies[kind] - copies[kind] / gamesIn(copies);
  return distinct;
}

/** Undefined if no game is repeated. */
export function repeatsIn(pairs: readonly PairOutcomes[]): Repeats | undefined {
  const times = pairs.flatMap(repeatedGames).map(gamesIn);
  if (times.length === 0) return undefined;
  return {
    distinct: times.reduce((left, count) => left - count + 1, total(pairs)),
    repeated: times.length,
    fewest: times.reduce((a, b) => Math.min(a, b)),
    most: times.reduce((a, b) => Math.max(a, b)),
  };
}

/** Whether more games would only be repeats. The share played just once is Good and Turing's chance of a new one. */
export function isExhausted(pairs: readonly PairOutcomes[]): boolean {
  const games = total(pairs);
  const playedOnce = games - total(pairs.flatMap(repeatedGames));
  return games >= gamesPerNovelty && playedOnce * gamesPerNovelty < games;
}

/** For each game that was played more than once, how its copies ended. */
function repeatedGames({ fingerprints }: PairOutcomes): Outcomes[] {
  if (fingerprints === undefined) return [];
  const games = new Map<string, Outcomes>();
  for (const kind of outcomeKinds) {
    for (let at = 0; at < fingerprints[kind].length; at += fingerprintLength) {
      const fingerprint = fingerprints[kind].slice(at, at + fingerprintLength);
      if (!games.has(fingerprint)) games.set(fingerprint, { wins: 0, draws: 0, losses: 0 });
      games.get(fingerprint)![kind]++;
    }
  }
  return [...games.values()].filter((copies) => gamesIn(copies) > 1);
}

function total(outcomes: readonly Outcomes[]): number {
  return outcomes.reduce((sum, next) => sum + gamesIn(next), 0);
}
