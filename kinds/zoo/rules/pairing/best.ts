import { isExhausted } from '../../../../domain/ratings/repeats.js';
import { Belief, type Positions } from './belief.js';
import { mostDecisivePair } from './contest.js';
import { modelsBefore, type Standings, type Pair, type PairingRule, type PairingSettings } from './rule.js';
import { upkeepPair } from './upkeep.js';

/** Gives every model a usable rating, and spends all other games on deciding which is strongest. */
export function bestPairing(settings: PairingSettings): PairingRule {
  return { introduce, refill: (league, refillNumber) => refill(league, refillNumber, settings) };
}

/** One pair, against the strongest older model; or against the previous one, while that has no rating to compare. */
function introduce(model: string, league: Standings): Pair[] {
  const older = modelsBefore(model, league);
  const previous = older.at(-1);
  if (previous === undefined) return [];
  const elos = new Map(league.fit.players.map(({ name, elo }) => [name, elo]));
  if (!elos.has(previous)) return [[model, previous]];
  const strongest = older.reduce(
    (best, next) => ((elos.get(next) ?? -Infinity) > elos.get(best)! ? next : best),
    previous,
  );
  return [[model, strongest]];
}

function refill(league: Standings, refillNumber: number, { gamesPerPair, pairsPerRefill }: PairingSettings): Pair[] {
  const { models, fit, outstanding } = league;
  const belief = new Belief(models, fit);
  const played = new Map(fit.players.map(({ name, games }) => [name, games]));
  const gamesOf = models.map((model) => played.get(model) ?? 0);
  const expect = (a: number, b: number): void => {
    belief.expect(a, b, gamesPerPair);
    gamesOf[a]! += gamesPerPair;
    gamesOf[b]! += gamesPerPair;
  };
  for (const [a, b] of outstanding) {
    if (models.includes(a) && models.includes(b)) expect(models.indexOf(a), models.indexOf(b));
  }

  const exhausted = new Map<number, boolean>();
  const onlyRepeat = (a: number, b: number): boolean => {
    const key = a * models.length + b;
    if (!exhausted.has(key)) exhausted.set(key, isExhausted(league.played.sidesOf(models[a]!, models[b]!)));
    return exhausted.get(key)!;
  };
  const upkeep = (): Positions | undefined => upkeepPair(belief, gamesOf, gamesPerPair);
  const contest = (): Positions | undefined => mostDecisivePair(belief, gamesPerPair, onlyRepeat);
  const pairs: Pair[] = [];
  while (pairs.length < pairsPerRefill) {
    // The two aims take turns, so that a crowd of vague old models cannot starve the contest.
    const chosen = (refillNumber + pairs.length) % 2 === 0 ? (upkeep() ?? contest()) : (contest() ?? upkeep());
    if (!chosen) break;
    expect(...chosen);
    pairs.push([models[chosen[0]]!, models[chosen[1]]!]);
  }
  return pairs;
}
