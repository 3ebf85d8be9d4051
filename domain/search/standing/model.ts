import type { Random } from '../../math/random.js';
import { clamp } from '../../math/statistics.js';
import { redrawInside } from '../space/allowed-draws.js';
import type { Position, Space } from '../space/space.js';
import type { Source } from './source.js';
import type { Standing } from './standings.js';
import { kernelFor, mostTelling, surfaceThrough } from './surface.js';
import { adviceOf } from './trust.js';

const mostPoints = 48;
/** Few, on purpose: the very best guess of a rough model is a fast starter, and seldom the winner. */
const candidateCount = 32;
const nearShare = 0.1;
const nearWidth = 0.2;
const leaderCount = 5;
/** How many standard deviations of hope a candidate is given. */
const hope = 1.25;

/** Random candidates, best first by a Gaussian process on the standings, whose prior mean is the sources' advice. */
export function promisingPlaces(
  space: Space,
  standings: readonly Standing[],
  sources: readonly Source[],
  random: Random,
): Position[] {
  const telling = mostTelling(standings, mostPoints);
  const advice = adviceOf(sources, telling);
  const residuals = telling.map((standing) => ({
    ...standing,
    loss: standing.loss - advice.predict(standing.position),
  }));
  const surface = surfaceThrough(space, residuals, kernelFor(space, standings));
  const leaders = [
    ...standings.slice(0, leaderCount),
    ...sources.flatMap(({ leaders }, index) => (advice.trust[index]! > 0.5 ? leaders.slice(0, leaderCount) : [])),
  ].map(({ position }) => position);
  const draw = (): Position =>
    leaders.length > 0 && random.uniform() < nearShare
      ? random
          .pick(leaders)
          .map((x) => (Number.isNaN(x) ? random.uniform() : clamp(x + nearWidth * random.normal(), 0, 1)))
      : random.uniforms(space.axes.length);

  const candidates = Array.from({ length: candidateCount }, () => {
    const position = redrawInside(space, draw(), random);
    const snapped = space.snap(position);
    const { mean, deviation } = surface(snapped);
    return { position, score: advice.predict(snapped) + mean - hope * deviation };
  });
  return candidates.sort((one, other) => one.score - other.score).map(({ position }) => position);
}
