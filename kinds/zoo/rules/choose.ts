import { Tally, type PairOutcomes } from '../../../domain/ratings/tally.js';
import type { PairingName } from '../../../domain/spec/zoo.js';
import type { Standings, Pair, PairingSettings } from './pairing/rule.js';
import { pairingRules } from './pairing/rules.js';

/** Plain data, so that another thread can answer it. */
export interface PairingQuestion extends Omit<Standings, 'played'> {
  rule: PairingName;
  settings: PairingSettings;
  played: readonly PairOutcomes[];
  /** The models to introduce, or the number of the refill to make. */
  wanted: { newcomers: readonly string[] } | { refill: number; mustPlay: boolean };
}

export function choosePairs({ rule, settings, played, wanted, ...rest }: PairingQuestion): Pair[] {
  const league = { ...rest, played: new Tally(played) };
  const pairing = pairingRules[rule](settings);
  if ('newcomers' in wanted) return wanted.newcomers.flatMap((model) => pairing.introduce(model, league));
  const pairs = pairing.refill(league, wanted.refill);
  if (pairs.length > 0 || !wanted.mustPlay) return pairs;
  // Games that the rule has no use for go to the least-known models, which are what Minigo's odd refills choose.
  const leastKnown = pairingRules.minigo(settings).refill({ ...league, outstanding: [] }, 2 * wanted.refill + 1);
  return leastKnown.slice(0, settings.pairsPerRefill);
}
