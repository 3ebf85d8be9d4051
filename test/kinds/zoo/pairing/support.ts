import { expectedScore } from '../../../../domain/ratings/elo.js';
import { fitRatings } from '../../../../domain/ratings/fit.js';
import type { Standings, Pair } from '../../../../kinds/zoo/rules/pairing/rule.js';
import { tallyOfResults, type Results } from '../../../domain/ratings/support.js';

export const settings = { seed: 1, gamesPerPair: 20, pairsPerRefill: 8 };

export function modelNames(count: number): string[] {
  return Array.from({ length: count }, (_, i) => `m${i + 1}`);
}

export function leagueOf(models: string[], results: Results[] = [], outstanding: Pair[] = []): Standings {
  const played = tallyOfResults(...results);
  return { models, played, fit: fitRatings(played, { advantage: false }), outstanding };
}

/** `games` games that go just as a lead of `lead` Elo predicts. */
export function match(first: string, second: string, lead: number, games: number): Results {
  const wins = Math.round(games * expectedScore(lead));
  return [first, second, wins, 0, games - wins];
}

/** Each model leads the one before it by `step` Elo. */
export function ladder(models: string[], step: number, games: number): Results[] {
  return models.slice(1).map((model, i) => match(model, models[i]!, step, games));
}
