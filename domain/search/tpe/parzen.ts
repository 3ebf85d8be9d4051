import { normalCdf, normalQuantile } from '../../math/normal.js';
import type { Random } from '../../math/random.js';
import { clamp, sum } from '../../math/statistics.js';
import type { Position, Space } from '../space/space.js';

const uniformWeight = 1;
/** A narrower bump on a discrete axis would never reach the next value. */
const leastWidthInSteps = 0.4;
const doubt = 0.25;

/** How one axis spreads a trial's weight around its coordinate. */
interface Bump {
  draw(centre: number, random: Random): number;
  /** For each centre, adds the log density at `x` to `logDensities`. */
  addLogDensity(x: number, logDensities: Float64Array): void;
}

/**
 * A density over the unit cube: one bump on each of `centres`, over all axes at once so that it keeps which values go
 * well together, and a uniform part that leaves no place out. A centre says nothing of an axis that it has switched off.
 */
export class Parzen {
  private readonly bumps: Bump[];
  private readonly weights: number[];
  private readonly logWeights: Float64Array;

  constructor(
    space: Space,
    private readonly centres: readonly Position[],
    widths: readonly number[],
    weightOf: (index: number) => number,
  ) {
    this.weights = centres.map((_, index) => weightOf(index));
    this.logWeights = Float64Array.from(this.weights, Math.log);
    this.bumps = space.axes.map(({ dimension }, axis) => {
      const coordinates = centres.map((centre) => centre[axis]!);
      const step = dimension.size === undefined ? 0 : 1 / Number(dimension.size);
      return dimension.type === 'categorical'
        ? categoryBump(coordinates, step)
        : normalBump(coordinates, Math.max(widths[axis]!, leastWidthInSteps * step));
    });
  }

  draw(random: Random): Position {
    let remaining = random.uniform() * (sum(this.weights) + uniformWeight);
    const centre = this.centres[this.weights.findIndex((weight) => (remaining -= weight) < 0)];
    return this.bumps.map((bump, axis) => {
      const x = centre?.[axis] ?? NaN;
      return Number.isNaN(x) ? random.uniform() : bump.draw(x, random);
    });
  }

  /** Up to a constant. Axes on which `position` is NaN are left out. */
  logDensity(position: Position): number {
    const terms = this.logWeights.slice();
    for (const [axis, bump] of this.bumps.entries()) {
      if (!Number.isNaN(position[axis])) bump.addLogDensity(position[axis]!, terms);
    }
    const logUniform = Math.log(uniformWeight);
    const largest = terms.reduce((most, term) => Math.max(most, term), logUniform);
    return (
      largest +
      Math.log(terms.reduce((total, term) => total + Math.exp(term - largest), Math.exp(logUniform - largest)))
    );
  }
}

/** A normal law cut off at 0 and 1. */
function normalBump(centres: readonly number[], width: number): Bump {
  const cdfAt = (x: number, centre: number): number => normalCdf((x - centre) / width);
  const logPeaks = centres.map(
    (centre) => -Math.log(width * Math.sqrt(2 * Math.PI) * (cdfAt(1, centre) - cdfAt(0, centre))),
  );
  return {
    draw(centre, random) {
      const [low, high] = [cdfAt(0, centre), cdfAt(1, centre)];
      return clamp(centre + width * normalQuantile(low + random.uniform() * (high - low)), 0, 1);
    },
    addLogDensity(x, logDensities) {
      for (let index = 0; index < centres.length; index++) {
        const z = (x - centres[index]!) / width;
        if (!Number.isNaN(z)) logDensities[index]! += logPeaks[index]! - (z * z) / 2;
      }
    },
  };
}

/** Keeps the centre's category or, with chance `doubt`, draws one afresh. */
function categoryBump(centres: readonly number[], share: number): Bump {
  const [logSame, logOther] = [Math.log(doubt + (1 - doubt) / share), Math.log(doubt)];
  return {
    draw: (centre, random) => (random.uniform() < doubt ? random.uniform() : centre),
    addLogDensity(x, logDensities) {
      for (let index = 0; index < centres.length; index++) {
        if (!Number.isNaN(centres[index])) logDensities[index]! += centres[index] === x ? logSame : logOther;
      }
    },
  };
}
