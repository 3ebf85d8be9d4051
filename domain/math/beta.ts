import type Betainc from '@stdlib/math-base-special-betainc';
import type Quantile from '@stdlib/stats-base-dists-beta-quantile';
import { lazy } from '../lazy.js';

const betainc = lazy<typeof Betainc>('@stdlib/math-base-special-betainc');
const quantile = lazy<typeof Quantile>('@stdlib/stats-base-dists-beta-quantile');

export function betaCdf(x: number, a: number, b: number): number {
  return betainc()(Math.min(1, Math.max(0, x)), a, b);
}

export function betaQuantile(probability: number, a: number, b: number): number {
  return quantile()(probability, a, b);
}
