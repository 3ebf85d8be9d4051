import type Erfc from '@stdlib/math-base-special-erfc';
import type Erfcinv from '@stdlib/math-base-special-erfcinv';
import { lazy } from '../lazy.js';

const erfc = lazy<typeof Erfc>('@stdlib/math-base-special-erfc');
const erfcinv = lazy<typeof Erfcinv>('@stdlib/math-base-special-erfcinv');

export function normalCdf(z: number): number {
  return erfc()(-z / Math.SQRT2) / 2;
}

/** Finite at 0 and 1, which count as the nearest probabilities that a uniform draw can take. */
export function normalQuantile(probability: number): number {
  const margin = Number.EPSILON / 2;
  return -Math.SQRT2 * erfcinv()(2 * Math.min(Math.max(probability, margin), 1 - margin));
}

const logRootTwoPi = Math.log(2 * Math.PI) / 2;
/** Below this the direct formulas lose their digits, and the first terms of a series take over. */
const farTail = -25;

export function logNormalCdf(z: number): number {
  return z > farTail
    ? Math.log(normalCdf(z))
    : logNormalDensity(z) - Math.log(-z) + Math.log1p(-1 / z ** 2 + 3 / z ** 4);
}

/** The log of E[max(z - Z, 0)] for a standard normal Z. It stays finite, and so climbable, far into the tail. */
export function logExpectedExcess(z: number): number {
  if (z > farTail) return Math.log(z * normalCdf(z) + Math.exp(logNormalDensity(z)));
  return logNormalDensity(z) - 2 * Math.log(-z) + Math.log1p(-3 / z ** 2 + 15 / z ** 4);
}

export function logNormalDensity(z: number): number {
  return -(z * z) / 2 - logRootTwoPi;
}
