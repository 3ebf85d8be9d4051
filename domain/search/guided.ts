import { Random } from '../math/random.js';
import type { Params } from '../values.js';
import { evidenceReader, type Evidence } from './evidence.js';
import type { Sampler } from './sampler.js';
import type { Search } from './sequences.js';
import type { Position, Space } from './space/space.js';

/** Places that look worth trying, best first. */
export type Model = (space: Space, evidence: Evidence, random: Random) => Position[];

/** The model's best untried point. It has no answer until there are results enough to learn from. */
export function guidedSampler(search: Search, model: Model): Sampler {
  const { space, seed, context, positionsOf } = search;
  const readEvidence = evidenceReader(positionsOf, context.summary);
  const leastEnded = Math.min(2 * space.axes.length + 2, 10);
  return {
    suggest(history) {
      const evidence = readEvidence(history);
      const { results, failures } = evidence;
      const lossesDiffer = results.some(({ loss }) => loss !== results[0]!.loss);
      if (!lossesDiffer || results.length + failures.length < leastEnded) return undefined;
      return firstAdmitted(search, model(space, evidence, new Random(seed, 'model', history.length)));
    },
  };
}

/** The point at the first of these places that may be tried. */
export function firstAdmitted({ space, tried }: Search, positions: readonly Position[]): Params | undefined {
  for (const position of positions) {
    const params = space.paramsAt(position);
    if (tried.admits(params)) return params;
  }
  return undefined;
}
