import type { Slope } from '../../math/minimize.js';
import { clamp, sum } from '../../math/statistics.js';
import { Kernel } from './kernel.js';
import type { Prior } from './kernel.js';
import { misfitOf, mostProbable } from './likelihood.js';
import type { Sites } from './sites.js';
import { lossWarp, type Warp } from './warp.js';

export interface Regression {
  kernel: Kernel;
  /** A variance. */
  noise: number;
  /** The warped losses. */
  values: number[];
}

const leastNoise = 1e-8;

/** The most probable warp, noise and kernel for the losses at the sites. */
export function fitLosses(sites: Sites, losses: readonly number[], priors = priorsFor(sites.axes)): Regression {
  const warp = lossWarp(losses);
  const start = priors.map(({ centre }) => centre);
  // A step costs as much as there are axes, and so few results cannot settle hundreds of length scales anyway.
  const steps = clamp(Math.round(1500 / sites.axes), 4, 30);
  const settings = mostProbable((settings) => warpedMisfit(sites, warp, settings), priors, { start, steps });
  const [strength = 0, logNoise = 0, ...kernelSettings] = settings;
  return { kernel: new Kernel(kernelSettings), noise: leastNoise + Math.exp(logNoise), values: warp(strength).values };
}

/** Distances grow with the root of the number of axes, so the length scales expected do too. */
function priorsFor(axes: number): Prior[] {
  const warpStrength = { centre: 0.3, spread: 1 };
  // Exact losses pull the noise down easily, but a prior near zero would have the kernel explain real noise away.
  const logNoise = { centre: -3, spread: 4 };
  const logLength = { centre: Math.log(0.24 * Math.sqrt(axes)), spread: 1.2 };
  return [warpStrength, logNoise, ...Kernel.priors(axes, { centre: -0.5, spread: 1.5 }, logLength)];
}

/** The settings are the warp's strength, the log of the noise, and then the kernel's. */
export function warpedMisfit(sites: Sites, warp: Warp, settings: readonly number[]): Slope | undefined {
  const [strength = 0, logNoise = 0, ...kernelSettings] = settings;
  const noise = Math.exp(logNoise);
  const { values, logJacobian } = warp(strength);
  const misfit = misfitOf(sites, new Kernel(kernelSettings), { values, noises: values.map(() => leastNoise + noise) });
  if (!misfit) return undefined;

  const { weights, precisions } = misfit;
  const nudge = 1e-6;
  const nudged = warp(strength + nudge);
  const valuesChange = sum(values.map((value, site) => (nudged.values[site]! - value) * weights[site]!));
  const warpSlope = (valuesChange - (nudged.logJacobian - logJacobian)) / nudge;
  const noiseSlope = (noise / 2) * sum(precisions.map((precision, site) => precision - weights[site]! ** 2));
  const { value, gradient } = misfit.slope();
  return { value: value - logJacobian, gradient: [warpSlope, noiseSlope, ...gradient] };
}
