import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';

export function normalCdf(z: number): number {
  return erfc(-z / Math.SQRT2) / 2;
}

/** Finite at 0 and 1, which count as the nearest probabilities that a uniform draw can take. */
export function normalQuantile(probability: number): number {
  const margin = Number.EPSILON / 2;
  return -Math.SQRT2 * erfcinv(2 * Math.min(Math.max(probability, margin), 1 - margin));
}
