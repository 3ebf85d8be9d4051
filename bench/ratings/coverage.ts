import { Random } from '../../domain/math/random.js';
import { fitRatings } from '../../domain/ratings/fit.js';
import { standings } from '../../domain/ratings/table.js';
import { Tally } from '../../domain/ratings/tally.js';
import { playAtRandom, playerNamed, type Field } from './field.js';

export interface Coverage {
  /** The share of 95% intervals that held the true rating. */
  covered: number;
  drawn: number;
}

export function measureCoverage(field: Field, games: number, seeds: number): Coverage {
  const mean = field.elos.reduce((sum, elo) => sum + elo, 0) / field.elos.length;
  let [intervals, covered, draws] = [0, 0, 0];
  for (let seed = 0; seed < seeds; seed++) {
    const tally = new Tally();
    playAtRandom(field, games, new Random('coverage', seed), tally);
    for (const player of standings(fitRatings(tally))) {
      const truth = field.elos[playerNamed(player.name)]! - mean;
      intervals++;
      covered += Number(Math.abs(player.elo - truth) < 1.96 * player.se);
      draws += player.draws / 2;
    }
  }
  return { covered: covered / intervals, drawn: draws / (games * seeds) };
}
