import { minimize, type Slope } from '../../math/minimize.js';
import { sum } from '../../math/statistics.js';
import type { Kernel, Prior } from './kernel.js';
import type { Sites } from './sites.js';

/** A value at each site, and the variance of its noise. */
export interface Readings {
  values: readonly number[];
  noises: readonly number[];
}

/** How badly a kernel explains some readings. */
export interface Misfit {
  /** The negative log likelihood, and its gradient with respect to the kernel's settings. */
  slope(): Slope;
  /** K⁻¹ times the values, where K is their covariance. */
  weights: Float64Array;
  /** The diagonal of K⁻¹. */
  precisions: number[];
}

/** Undefined if the readings' covariance is singular. */
export function misfitOf(sites: Sites, kernel: Kernel, { values, noises }: Readings): Misfit | undefined {
  const factor = sites.factor(kernel, noises);
  if (!factor) return undefined;
  const weights = factor.solve(values);
  const inverse = factor.inverse();
  return {
    slope: () => ({
      value: (sum(values.map((value, site) => value * weights[site]!)) + factor.logDeterminant()) / 2,
      gradient: [...sites.gradient(kernel, inverse, weights)],
    }),
    weights,
    precisions: values.map((_, site) => inverse[site * values.length + site]!),
  };
}

/** The settings of highest posterior density near `start`, given their negative log likelihood. */
export function mostProbable(
  misfitAt: (settings: readonly number[]) => Slope | undefined,
  priors: readonly Prior[],
  { start, steps }: { start: readonly number[]; steps: number },
): readonly number[] {
  const slopeAt = (settings: readonly number[]): Slope => {
    const { value, gradient } = misfitAt(settings) ?? { value: Infinity, gradient: settings.map(() => 0) };
    const scores = priors.map(({ centre, spread }, index) => (settings[index]! - centre) / spread);
    return {
      value: value + sum(scores.map((score) => score ** 2)) / 2,
      gradient: gradient.map((slope, index) => slope + scores[index]! / priors[index]!.spread),
    };
  };
  return minimize(slopeAt, start, { steps, tolerance: 0.01 });
}
