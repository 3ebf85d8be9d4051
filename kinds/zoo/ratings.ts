import type { RatingTable } from '../../domain/ratings/table.js';
import { Tally, type PairOutcomes } from '../../domain/ratings/tally.js';
import { writeCache } from '../../store/cache.js';
import { readCache } from '../../store/files.js';
import { checkInSight } from '../../store/held-folders.js';
import { importedPairs } from './imports.js';
import { readLeague, type ZooRun } from './league.js';
import { rate, type RatingQuestion } from './rules/rate.js';

/** The zoo's own games and its imported ones. */
export function allGames(run: ZooRun): Tally {
  return new Tally([...asCounted(run, importedPairs(run)), ...readLeague(run).tally.pairs()]);
}

export function asCounted({ spec }: ZooRun, pairs: readonly PairOutcomes[]): readonly PairOutcomes[] {
  return spec.countsRepeats ? pairs.map((pair) => ({ ...pair, fingerprints: undefined })) : pairs;
}

export function seedOf(run: ZooRun): number {
  return run.spec.seed ?? run.record.seed;
}

/** The table as the zoo last fitted it. */
export function readRatings(run: ZooRun): RatingTable | undefined {
  return readCache(run.path('cache', 'ratings.json'));
}

export function saveRatings(run: ZooRun, table: RatingTable): void {
  checkInSight(run.path('cache'));
  writeCache(run, 'ratings.json', table);
}

export function ratingQuestion(run: ZooRun): RatingQuestion {
  return { ...run.spec.ratings, pairs: allGames(run).pairs(), seed: seedOf(run), last: readRatings(run) };
}

/** The table of every game so far. It takes seconds for a thousand models. */
export function currentRatings(run: ZooRun): RatingTable {
  return rate(ratingQuestion(run)).table;
}
