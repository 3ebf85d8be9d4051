import { Random } from '../../domain/math/random.js';
import { fitRatings, type Fit } from '../../domain/ratings/fit.js';
import { Tally } from '../../domain/ratings/tally.js';
import type { PairingName } from '../../domain/spec/zoo.js';
import type { Pair, PairingSettings } from '../../kinds/zoo/rules/pairing/rule.js';
import { pairingRules } from '../../kinds/zoo/rules/pairing/rules.js';
import { nameOf, playPair, type Field } from './field.js';

export interface Season extends PairingSettings {
  rule: PairingName;
  maxGames: number;
}

/** Runs a zoo whose models are all there at the start, until the games are spent or nothing is worth playing. */
export function playSeason(field: Field, season: Season): Fit {
  const rule = pairingRules[season.rule](season);
  const random = new Random('games', season.seed);
  const models = field.elos.map((_, player) => nameOf(player));
  const played = new Tally();
  const pairsLeft = (): number => Math.floor((season.maxGames - played.games) / season.gamesPerPair);

  let fit = fitRatings(played);
  let queue: Pair[] = models
    .toReversed()
    .flatMap((model) => rule.introduce(model, { models, played, fit, outstanding: [] }));
  for (let refillNumber = 0; queue.length > 0 && pairsLeft() > 0; refillNumber++) {
    for (const pair of queue.slice(0, pairsLeft())) playPair(field, pair, season.gamesPerPair, random, played);
    fit = fitRatings(played, { start: fit });
    queue = rule.refill({ models, played, fit, outstanding: [] }, refillNumber);
  }
  return fit;
}
