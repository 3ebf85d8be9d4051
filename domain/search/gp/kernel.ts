import type { Position, Space } from '../space/space.js';

/** A normal prior on one setting. */
export interface Prior {
  centre: number;
  spread: number;
}

const { exp, sqrt } = Math;

/** Writes the squared gap between two positions along each axis into `gaps`, from `offset` on. */
export type Metric = (one: Position, other: Position, gaps: Float64Array, offset: number) => void;

/** An axis that is switched off lies off to one side of its middle. The gaps are Euclidean, as a kernel needs. */
export function metricOf(space: Space): Metric {
  const isCategorical = space.axes.map(({ dimension }) => dimension.type === 'categorical');
  return (one, other, gaps, offset) => {
    for (let axis = 0; axis < isCategorical.length; axis++) {
      const x = one[axis]!;
      const y = other[axis]!;
      let gap = (x - y) * (x - y);
      if (isCategorical[axis]) gap = Object.is(x, y) ? 0 : 1;
      else if (Number.isNaN(gap)) gap = Object.is(x, y) ? 0 : 0.25 + ((Number.isNaN(x) ? y : x) - 0.5) ** 2;
      gaps[offset + axis] = gap;
    }
  };
}

/** The variance of the function's overall level, which the data then decide. */
const levelVariance = 1;

/**
 * The sum of two kernels with a length scale for each axis. A Matérn 5/2 over all axes lets parameters interact. A mean
 * of one-axis rational quadratics carries what is learnt of one parameter over to other values of the rest.
 */
export class Kernel {
  private readonly joint: number;
  private readonly additive: number;
  private readonly weights: Float64Array;
  private readonly additiveWeights: Float64Array;

  /** The logs of: the joint and additive variances, the ratio of their length scales, and each axis's length scale. */
  constructor([logJoint = 0, logAdditive = 0, logRatio = 0, ...logLengths]: readonly number[]) {
    this.joint = exp(logJoint);
    this.additive = exp(logAdditive) / logLengths.length;
    this.weights = Float64Array.from(logLengths, (logLength) => 5 * exp(-2 * logLength));
    this.additiveWeights = Float64Array.from(logLengths, (logLength) => exp(-2 * (logLength + logRatio)) / 4);
  }

  /** For the constructor's settings. The one-axis kernels are expected to be the more detailed. */
  static priors(axes: number, logVariance: Prior, logLength: Prior): Prior[] {
    return [logVariance, logVariance, { centre: -0.5, spread: 0.7 }, ...Array<Prior>(axes).fill(logLength)];
  }

  get variance(): number {
    return levelVariance + this.joint + this.additive * this.weights.length;
  }

  covariance(gaps: Float64Array, offset: number): number {
    const { weights, additiveWeights } = this;
    let squared = 0;
    let additive = 0;
    for (let axis = 0; axis < weights.length; axis++) {
      const gap = gaps[offset + axis]!;
      const nearness = 1 / (1 + gap * additiveWeights[axis]!);
      squared += gap * weights[axis]!;
      additive += nearness * nearness;
    }
    const distance = sqrt(squared);
    return levelVariance + this.joint * (1 + distance + squared / 3) * exp(-distance) + this.additive * additive;
  }

  /** Adds `factor` times the covariance's gradient, with respect to the constructor's arguments, to `gradient`. */
  addGradient(gaps: Float64Array, offset: number, factor: number, gradient: Float64Array): void {
    const { weights, additiveWeights } = this;
    let squared = 0;
    for (let axis = 0; axis < weights.length; axis++) squared += gaps[offset + axis]! * weights[axis]!;
    const distance = sqrt(squared);
    const decay = factor * this.joint * exp(-distance);
    const jointSlope = (decay * (1 + distance)) / 3;

    let additive = 0;
    let additiveSlope = 0;
    for (let axis = 0; axis < weights.length; axis++) {
      const gap = gaps[offset + axis]!;
      const nearness = 1 / (1 + gap * additiveWeights[axis]!);
      const term = factor * this.additive * nearness * nearness;
      const slope = 4 * term * (1 - nearness);
      additive += term;
      additiveSlope += slope;
      gradient[3 + axis]! += jointSlope * gap * weights[axis]! + slope;
    }
    gradient[0]! += decay * (1 + distance + squared / 3);
    gradient[1]! += additive;
    gradient[2]! += additiveSlope;
  }
}
