import { mkdirSync } from 'node:fs';
import { tallyOf } from '../../domain/games/sources.js';
import type { RatingTable } from '../../domain/ratings/table.js';
import type { Tally } from '../../domain/ratings/tally.js';
import { readCache, replaceFile } from '../../store/files.js';
import { readImports } from './imports.js';
import { readLeague, type ZooRun } from './league.js';
import { rate, type RatingQuestion } from './rules/rate.js';

/** The zoo's own games and its imported ones. */
export function allGames(run: ZooRun): Tally {
  const tally = tallyOf(readImports(run)?.sources ?? []);
  for (const pair of readLeague(run).tally.pairs()) tally.addPair(pair);
  return tally;
}

export function seedOf(run: ZooRun): number {
  return run.spec.seed ?? run.record.seed;
}

/** The table as the zoo last fitted it. */
export function readRatings(run: ZooRun): RatingTable | undefined {
  return readCache(run.path('cache', 'ratings.json'));
}

export function saveRatings(run: ZooRun, table: RatingTable): void {
  mkdirSync(run.path('cache'), { recursive: true });
  replaceFile(run.path('cache', 'ratings.json'), JSON.stringify(table));
}

export function ratingQuestion(run: ZooRun): RatingQuestion {
  return { ...run.spec.ratings, pairs: allGames(run).pairs(), seed: seedOf(run), last: readRatings(run) };
}

/** The table of every game so far. It takes seconds for a thousand models. */
export function currentRatings(run: ZooRun): RatingTable {
  return rate(ratingQuestion(run)).table;
}
