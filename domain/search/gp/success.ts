import { logNormalCdf, logNormalDensity } from '../../math/normal.js';
import type { Evidence } from '../evidence.js';
import { Kernel, type Metric } from './kernel.js';
import { misfitOf, mostProbable, type Readings } from './likelihood.js';
import type { Score } from './maximize.js';
import { posteriorOf } from './posterior.js';
import { Sites } from './sites.js';

const rounds = 3;
const passesPerRound = 4;
const damping = 0.3;

/**
 * The log of the chance that a trial does not fail, by probit classification. A smooth hidden function decides between
 * failure and success, so a sharp edge, such as the learning rate at which training diverges, is learnt from few trials.
 * Expectation propagation turns the outcomes into noisy readings of it, and a kernel is fitted to those, in turns.
 */
export function logChanceOfSuccess(metric: Metric, { results, failures }: Evidence): Score {
  if (failures.length === 0) return () => 0;
  const sites = new Sites(metric, [...results.map(({ position }) => position), ...failures]);
  const signs = [...results.map(() => 1), ...failures.map(() => -1)];
  const logLength = { centre: Math.log(0.5 * Math.sqrt(sites.axes)), spread: 1 };
  const priors = Kernel.priors(sites.axes, { centre: 4, spread: 1.5 }, logLength);

  let settings: readonly number[] = priors.map(({ centre }) => centre);
  let readings = propagate(sites, new Kernel(settings), signs, { values: signs, noises: signs.map(() => 4) });
  for (let round = 0; round < rounds; round++) {
    settings = mostProbable((trial) => misfitOf(sites, new Kernel(trial), readings)?.slope(), priors, {
      start: settings,
      steps: 4,
    });
    readings = propagate(sites, new Kernel(settings), signs, readings);
  }
  const posterior = posteriorOf(sites, new Kernel(settings), readings);
  return (position) => {
    const { mean, deviation } = posterior(position);
    return logNormalCdf(mean / Math.sqrt(1 + deviation ** 2));
  };
}

/** Replaces each reading by the one that has the same effect as its outcome, given all the other readings. */
function propagate(sites: Sites, kernel: Kernel, signs: readonly number[], first: Readings): Readings {
  const [values, noises] = [[...first.values], [...first.noises]];
  for (let pass = 0; pass < passesPerRound; pass++) {
    const misfit = misfitOf(sites, kernel, { values, noises });
    if (!misfit) break;
    for (const [site, precision] of misfit.precisions.entries()) {
      const [value, noise] = [values[site]!, noises[site]!];
      const next = readingFor(signs[site]!, value - misfit.weights[site]! / precision, 1 / precision - noise);
      noises[site] = 1 / (damping / noise + (1 - damping) / next.noise);
      values[site] = noises[site] * ((damping * value) / noise + ((1 - damping) * next.value) / next.noise);
    }
  }
  return { values, noises };
}

/** Matches the moments of a normal belief times a probit outcome (Rasmussen and Williams, equations 3.58 and 3.59). */
function readingFor(sign: number, mean: number, variance: number): { value: number; noise: number } {
  const scale = Math.sqrt(1 + variance);
  // An outcome that was certain says nothing. The cap keeps its noise finite.
  const z = Math.min((sign * mean) / scale, 5);
  const hazard = Math.exp(logNormalDensity(z) - logNormalCdf(z));
  return { value: mean + (sign * scale) / (z + hazard), noise: scale ** 2 / (hazard * (z + hazard)) - variance };
}
