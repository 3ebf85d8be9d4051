import { normalCdf } from '../../../../domain/math/normal.js';
import type { Belief, Positions } from './belief.js';

/** The lead is settled when there is less than `doubt` chance that any model is over `margin` Elo above the leader. */
export const settled = { margin: 5, doubt: 0.01 } as const;
/** Bounds the search for a pair, whose cost is the cube of this. */
const maxRivals = 24;

interface Rival {
  model: number;
  /** What narrowing its gap to the leader is worth: about its chance of being ahead, for each Elo of error in the gap. */
  weight: number;
}

/**
 * The pair whose games most reduce the doubt over who is strongest, or undefined if the lead is settled. A doubt
 * between models that `onlyRepeat` their games is as settled as it will ever be.
 */
export function mostDecisivePair(
  belief: Belief,
  games: number,
  onlyRepeat: (...pair: Positions) => boolean,
): Positions | undefined {
  const leader = belief.leader();
  const gaps = [...belief.elos.keys()]
    .filter((model) => model !== leader && !onlyRepeat(leader, model))
    .map((model) => {
      const se = Math.sqrt(belief.gapVariance(leader, model));
      return { model, se, z: (belief.elos[leader]! - belief.elos[model]! + settled.margin) / se };
    });
  const doubt = gaps.reduce((sum, { z }) => sum + normalCdf(-z), 0);
  if (doubt < settled.doubt) return undefined;

  const rivals = gaps
    .map(({ model, se, z }): Rival => ({ model, weight: Math.exp(-(z ** 2) / 2) / (z * se) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, maxRivals);
  const usefulness = (a: number, b: number): number => {
    const ofLeader = belief.covarianceWithGap(leader, a, b);
    const narrowing = ({ model, weight }: Rival): number =>
      weight * (ofLeader - belief.covarianceWithGap(model, a, b)) ** 2;
    return rivals.reduce((sum, rival) => sum + narrowing(rival), 0) / belief.resultVariance(a, b, games);
  };

  const contenders = [leader, ...rivals.map(({ model }) => model)];
  const candidates = contenders.flatMap((a, i) =>
    contenders
      .slice(i + 1)
      .filter((b) => !onlyRepeat(a, b))
      .map((b) => ({ a, b, usefulness: usefulness(a, b) })),
  );
  const { a, b } = candidates.reduce((best, next) => (next.usefulness > best.usefulness ? next : best));
  return [a, b];
}
