import { createRequire } from 'node:module';
import type betainc from '@stdlib/math-base-special-betainc';
import type quantile from '@stdlib/stats-base-dists-beta-quantile';

// These take a tenth of a second to load, which every command would pay for a distribution that few sweeps use.
const load = createRequire(import.meta.url);

export function betaCdf(x: number, a: number, b: number): number {
  return (load('@stdlib/math-base-special-betainc') as typeof betainc)(Math.min(1, Math.max(0, x)), a, b);
}

export function betaQuantile(probability: number, a: number, b: number): number {
  return (load('@stdlib/stats-base-dists-beta-quantile') as typeof quantile)(probability, a, b);
}
