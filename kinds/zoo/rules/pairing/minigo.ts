import { Random } from '../../../../domain/math/random.js';
import { Belief, type Positions } from './belief.js';
import {
  modelsBefore,
  pairIdentity,
  type Standings,
  type Pair,
  type PairingRule,
  type PairingSettings,
} from './rule.js';

/** The numbers of Minigo's evaluator, as of January 2019. */
export const minigo2019 = {
  offsets: [1, 2, 3, 4, 5, 15, 25, 35, 45, 55, 65],
  limits: { maxJobs: 40, maxTasks: 250, lowWaterTasks: 20 },
  top: { models: 5, opponents: 4 },
  leastKnown: { models: 10, opponents: 3, amongNearest: 19, skipOldest: 100 },
} as const;

/** A new model meets older ones at fixed distances. Refills alternate between the top and the least known. */
export function minigoPairing({ seed }: PairingSettings): PairingRule {
  return {
    introduce(model, league) {
      const older = modelsBefore(model, league);
      return minigo2019.offsets.filter((offset) => offset <= older.length).map((offset) => [model, older.at(-offset)!]);
    },
    refill(league, refillNumber) {
      const belief = new Belief(league.models, league.fit);
      const chosen =
        refillNumber % 2 === 0 ? topPairs(belief) : leastKnownPairs(belief, new Random('minigo', seed, refillNumber));
      return withoutRepeats(chosen, league);
    },
  };
}

function topPairs({ elos }: Belief): Positions[] {
  const { models, opponents } = minigo2019.top;
  const ranked = [...elos.keys()].sort((a, b) => elos[b]! - elos[a]! || b - a);
  return ranked
    .slice(0, models)
    .flatMap((model, rank) => ranked.slice(rank + 1, rank + 1 + opponents).map((other): Positions => [model, other]));
}

function leastKnownPairs(belief: Belief, random: Random): Positions[] {
  const { models, opponents, amongNearest, skipOldest } = minigo2019.leastKnown;
  const { elos } = belief;
  // Minigo skips its oldest models however few that leaves, and then has nothing to play.
  const recent = [...elos.keys()].slice(Math.min(skipOldest, Math.max(elos.length - amongNearest - 1, 0)));
  const leastKnown = recent.toSorted((a, b) => belief.standardError(b) - belief.standardError(a)).slice(0, models);
  return leastKnown.flatMap((model) => {
    const distance = (other: number): number => Math.abs(elos[other]! - elos[model]!);
    const nearest = recent.filter((other) => other !== model).sort((a, b) => distance(a) - distance(b));
    return shuffled(nearest.slice(0, amongNearest), random)
      .slice(0, opponents)
      .map((other): Positions => [model, other]);
  });
}

function shuffled(models: number[], random: Random): number[] {
  const keys = new Map(models.map((model) => [model, random.uniform()]));
  return models.toSorted((a, b) => keys.get(a)! - keys.get(b)!);
}

function withoutRepeats(chosen: Positions[], { models, outstanding }: Standings): Pair[] {
  const taken = new Set(outstanding.map(pairIdentity));
  const pairs: Pair[] = [];
  for (const [a, b] of chosen) {
    const pair: Pair = [models[a]!, models[b]!];
    if (!taken.has(pairIdentity(pair))) pairs.push(pair);
    taken.add(pairIdentity(pair));
  }
  return pairs;
}
