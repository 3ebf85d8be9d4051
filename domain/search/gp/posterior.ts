import { dotOfRuns, type Cholesky } from '../../math/cholesky.js';
import type { Position } from '../space/space.js';
import type { Kernel } from './kernel.js';
import type { Readings } from './likelihood.js';
import type { Sites } from './sites.js';

export interface Belief {
  mean: number;
  deviation: number;
}

/** What is believed of the function at each position, noise aside. */
export type Posterior = (position: Position) => Belief;

export function posteriorOf(sites: Sites, kernel: Kernel, { values, noises }: Readings): Posterior {
  const { positions, metric } = sites;
  const factor = factorWithJitter(sites, kernel, noises);
  const whitened = factor.whiten(Float64Array.from(values));
  const gaps = new Float64Array(sites.axes);
  const covariances = new Float64Array(positions.length);
  return (position) => {
    for (let site = 0; site < positions.length; site++) {
      metric(position, positions[site]!, gaps, 0);
      covariances[site] = kernel.covariance(gaps, 0);
    }
    factor.whiten(covariances);
    const explained = dotOfRuns(covariances, 0, covariances, 0, positions.length);
    return {
      mean: dotOfRuns(covariances, 0, whitened, 0, positions.length),
      deviation: Math.sqrt(Math.max(kernel.variance - explained, 1e-14)),
    };
  };
}

/** Sites that nearly coincide make the matrix singular to rounding error, which a little more noise cures. */
function factorWithJitter(sites: Sites, kernel: Kernel, noises: readonly number[]): Cholesky {
  for (let jitter = 1e-14; jitter < 10; jitter *= 100) {
    const factor = sites.factor(
      kernel,
      noises.map((noise) => noise + jitter * kernel.variance),
    );
    if (factor) return factor;
  }
  throw new Error('The covariance matrix holds a value that is not finite.');
}
