import { logExpectedExcess } from '../../math/normal.js';
import type { Evidence } from '../evidence.js';
import type { Position } from '../space/space.js';
import type { Metric } from './kernel.js';
import type { Score } from './maximize.js';
import { posteriorOf } from './posterior.js';
import { fitLosses } from './regression.js';
import { Sites } from './sites.js';

/**
 * The log of how far a trial is expected to get beyond the best so far and a further `margin`. Both are in standard
 * deviations of the warped losses.
 */
export function logExpectedImprovement(metric: Metric, evidence: Evidence): (margin: number) => Score {
  const { results, failures, running } = evidence;
  const positions = results.map(({ position }) => position);
  const losses = results.map(({ loss }) => loss);
  const sites = new Sites(metric, positions);
  const { kernel, noise, values } = fitLosses(sites, losses);
  const fitted = posteriorOf(sites, kernel, { values, noises: values.map(() => noise) });
  const meanAt = (position: Position): number => fitted(position).mean;
  // With noise, the lowest loss seen is partly luck; the lowest that the model believes is the one to beat.
  const bestSeen = Math.min(...positions.map(meanAt));

  // Running and failed trials stand in at the model's own guess, which leaves it nothing to be curious about there.
  const guesses = [...running.map(meanAt), ...failures.map((position) => Math.max(meanAt(position), bestSeen))];
  const best = Math.min(bestSeen, ...guesses);
  const allSites = new Sites(metric, [...positions, ...running, ...failures]);
  const allValues = [...values, ...guesses];
  const posterior = posteriorOf(allSites, kernel, { values: allValues, noises: allValues.map(() => noise) });

  return (margin) => (position) => {
    const { mean, deviation } = posterior(position);
    // One more noisy trial teaches little where the model is already surer than the noise.
    const worth = 1 - Math.sqrt(noise / (noise + deviation ** 2));
    return Math.log(worth * deviation) + logExpectedExcess((best - margin - mean) / deviation);
  };
}
