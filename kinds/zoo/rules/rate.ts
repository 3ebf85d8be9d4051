import { mean } from '../../../domain/math/statistics.js';
import { fitRatings, type Fit } from '../../../domain/ratings/fit.js';
import { ratingTable, type RatingTable } from '../../../domain/ratings/table.js';
import { Tally, type PairOutcomes } from '../../../domain/ratings/tally.js';

/** Plain data, so that another thread can answer it. */
export interface RatingQuestion {
  pairs: readonly PairOutcomes[];
  advantage: boolean;
  prior?: number;
  anchor?: string;
  seed: number;
  /** The table to start from. */
  last?: RatingTable;
}

export interface Rated {
  fit: Fit;
  table: RatingTable;
}

export function rate({ pairs, advantage, prior, anchor, seed, last }: RatingQuestion): Rated {
  const fit = fitRatings(new Tally(pairs), { advantage, prior, start: last && centred(last) });
  // A zoo's anchor may have yet to play, or even to be trained.
  const hasPlayed = fit.players.some(({ name }) => name === anchor);
  return { fit, table: ratingTable(fit, { anchor: hasPlayed ? anchor : undefined, seed }) };
}

function centred(table: RatingTable): RatingTable {
  const group = table.players.find(({ name }) => name === table.anchor)?.group;
  const shifted = table.players.filter((player) => player.group === group);
  const centre = mean(shifted.map(({ elo }) => elo));
  const players = table.players.map((one) => (one.group === group ? { ...one, elo: one.elo - centre } : one));
  return { ...table, players };
}
