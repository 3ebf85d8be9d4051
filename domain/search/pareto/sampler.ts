import { Random } from '../../math/random.js';
import { maximize } from '../gp/maximize.js';
import { firstAdmitted } from '../guided.js';
import type { Observation, Sampler } from '../sampler.js';
import type { Search } from '../sequences.js';
import type { Position } from '../space/space.js';
import { affordable, bestFirst, breach, leadersOf, resultsOf } from './results.js';
import { scoreOf } from './score.js';

const leastResults = 5;
const mostPending = 32;
/** A process can be sure of a trend that is wrong. From here, every other trial is a leap that no model has chosen. */
const firstLeap = 44;
const leapsTried = 20;

/**
 * Bayesian optimisation for several metrics, or under constraints: where a trial is expected to add the most
 * hypervolume, times its chance of keeping the constraints and not failing. It has no answer while there is one metric
 * and no constraint has been broken, nor until there are results enough to learn from.
 */
export function tradeOffSampler(search: Search): Sampler {
  const { space, seed } = search;
  return {
    suggest(history) {
      if (!history.some((one) => one.losses !== undefined || breach(one) > 0)) return undefined;
      const results = resultsOf(search, history);
      if (results.length < leastResults) return undefined;
      const ranked = bestFirst(results);
      const placed = (state: Observation['state']): Position[] =>
        history
          .filter((one) => one.state === state)
          .slice(-mostPending)
          .map(({ params }) => space.locate(params))
          .filter((position) => position !== undefined);
      const random = new Random(seed, 'trade-off', history.length);
      if (results[0]!.losses.length > 1 && history.length >= firstLeap && history.length % 2 === 0) {
        const leaps = Array.from({ length: leapsTried }, () => leapFrom(random.pick(ranked[0]!).position, random));
        const params = firstAdmitted(search, leaps);
        if (params) return params;
      }
      const score = scoreOf(space, affordable(results, ranked), placed('running'), placed('failed'));
      if (score === undefined) return undefined;
      const candidates = maximize(space, score, leadersOf(ranked, random), random);
      return firstAdmitted(
        search,
        candidates.map(({ position }) => position),
      );
    },
  };
}

/** Moves one parameter to the other half of its range, most often near the end, where models have seen the least. */
function leapFrom(position: Position, random: Random): Position {
  const filled = position.map((x) => (Number.isNaN(x) ? random.uniform() : x));
  const axis = Math.floor(random.uniform() * filled.length);
  const fromEnd = random.uniform() ** 2 / 2;
  return filled.with(axis, filled[axis]! < 0.5 ? 1 - fromEnd : fromEnd);
}
