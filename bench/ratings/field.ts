import type { Random } from '../../domain/math/random.js';
import { expectedScore } from '../../domain/ratings/elo.js';
import type { Score, Tally } from '../../domain/ratings/tally.js';

/** Simulated players whose true strengths are known. */
export interface Field {
  elos: readonly number[];
  advantage: number;
  /** The chance of a draw when the first mover's mean score is `mean`. */
  drawChance(mean: number): number;
}

/** Thirty checkpoints on a noisy curve that rises and flattens. The best leads by 20 Elo, and 20% of games are drawn. */
export const checkpoints: Field = {
  // prettier-ignore
  elos: [
    -487.7, -430.2, -352.0, -311.2, -277.4, -209.2, -143.4, -113.6, -119.1, -100.3, -54.1, -9.7, -43.3, 32.9, 28.9,
    61.7, 84.7, 107.3, 141.0, 171.0, 154.9, 204.3, 164.6, 200.3, 223.5, 211.9, 198.9, 201.8, 220.2, 243.3,
  ],
  advantage: 35,
  drawChance: (mean) => 1.2 * mean * (1 - mean),
};

/** Draws at `evenRate` between equals, and less often as the gap grows. */
export function drawsBetweenEquals(evenRate: number): Field['drawChance'] {
  return (mean) => Math.min(4 * evenRate * mean * (1 - mean), 2 * Math.min(mean, 1 - mean));
}

export function nameOf(player: number): string {
  return `p${String(player).padStart(2, '0')}`;
}

export function playerNamed(name: string): number {
  return Number(name.slice(1));
}

export function playGame(field: Field, first: number, second: number, random: Random): Score {
  const mean = expectedScore(field.elos[first]! - field.elos[second]! + field.advantage);
  const draw = field.drawChance(mean);
  const luck = random.uniform();
  return luck < draw ? 0.5 : luck < mean + draw / 2 ? 1 : 0;
}

/** Adds `games` games to the tally, with the sides swapped after each. */
export function playPair(
  field: Field,
  [a, b]: readonly [string, string],
  games: number,
  random: Random,
  tally: Tally,
): void {
  for (let game = 0; game < games; game++) {
    const [first, second] = game % 2 === 0 ? [a, b] : [b, a];
    tally.add(first, second, playGame(field, playerNamed(first), playerNamed(second), random));
  }
}

/** Adds `games` games between players drawn at random. */
export function playAtRandom(field: Field, games: number, random: Random, tally: Tally): void {
  const count = field.elos.length;
  for (let game = 0; game < games; game++) {
    const first = Math.floor(random.uniform() * count);
    const second = (first + 1 + Math.floor(random.uniform() * (count - 1))) % count;
    tally.add(nameOf(first), nameOf(second), playGame(field, first, second, random));
  }
}
