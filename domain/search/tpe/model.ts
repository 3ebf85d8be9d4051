import { variance } from '../../math/statistics.js';
import { bestResults, thin } from '../evidence.js';
import type { Model } from '../guided.js';
import { redrawInside } from '../space/allowed-draws.js';
import type { Position, Space } from '../space/space.js';
import { Parzen } from './parzen.js';

const goodShare = 0.15;
const mostGood = 25;
const mostBad = 2000;
const candidateCount = 32;

/** The multivariate tree-structured Parzen estimator: where good trials are densest in proportion to the rest. */
export const parzenEstimator: Model = (space, { results, failures, running }, random) => {
  const goodCount = Math.min(Math.ceil(goodShare * results.length), mostGood);
  const good = bestResults(results, goodCount).map(({ position }) => position);
  const ended = thin([...results.map(({ position }) => position), ...failures], mostBad);
  // Counting running trials as bad sends parallel suggestions to different places.
  const bad = [...ended.filter((position) => !good.includes(position)), ...running.slice(-mostBad)];

  const widths = widthsOf(space, good, results.length + failures.length);
  const goodDensity = new Parzen(space, good, widths, (rank) => (2 * (good.length - rank) - 1) / good.length);
  const badDensity = new Parzen(space, bad, widths, () => 1);
  const candidates = Array.from({ length: candidateCount }, () => {
    const position = redrawInside(space, goodDensity.draw(random), random);
    const snapped = space.snap(position);
    return { position, score: goodDensity.logDensity(snapped) - badDensity.logDensity(snapped) };
  });
  return candidates.sort((one, other) => other.score - one.score).map(({ position }) => position);
};

/** Narrow on the axes where the good trials agree, but no narrower than so many trials can justify. */
function widthsOf(space: Space, good: readonly Position[], trials: number): number[] {
  const least = 0.1 * (20 / trials) ** 0.7;
  return space.axes.map((_, axis) => {
    const coordinates = good.map((position) => position[axis]!).filter((x) => !Number.isNaN(x));
    return Math.max(least, coordinates.length < 2 ? 0.2 : Math.sqrt(variance(coordinates)) / 2);
  });
}
