import { Random } from '../math/random.js';
import type { Fit } from './fit.js';
import { cholesky } from './matrix.js';

/** Gives a sampling error of at most 0.8 percentage points. */
const samples = 4000;
/** A player this many standard errors behind the leader would top no sample. */
const hopeless = 5;

/** By name, the share of samples from the posterior in which that player is strongest. */
export function chancesOfBeingBest({ players, covariance }: Fit, seed: number): Map<string, number> {
  if (players.length === 0) return new Map();
  const leader = players.reduce((best, { elo }, i) => (elo > players[best]!.elo ? i : best), 0);
  const gap = (i: number): number => players[i]!.elo - players[leader]!.elo;
  const gapCovariance = (i: number, j: number): number =>
    covariance[i]![j]! - covariance[i]![leader]! - covariance[leader]![j]! + covariance[leader]![leader]!;
  const rivals = [...players.keys()].filter((i) => i !== leader && -gap(i) < hopeless * Math.sqrt(gapCovariance(i, i)));
  const gaps = Float64Array.from(rivals, gap);
  const factor = cholesky(rivals.map((i) => Float64Array.from(rivals, (j) => gapCovariance(i, j))));

  const random = new Random('chance of best', seed);
  const firsts = players.map(() => 0);
  for (let sample = 0; sample < samples; sample += 2) {
    const errors = factor.colour(gaps.map(() => random.normal()));
    // An error is as likely as its opposite, so one product serves two samples.
    for (const sign of [1, -1]) {
      const sampled = gaps.map((mean, r) => mean + sign * errors[r]!);
      const widest = sampled.reduce((a, b) => Math.max(a, b), 0);
      firsts[widest > 0 ? rivals[sampled.indexOf(widest)]! : leader]!++;
    }
  }
  return new Map(players.map(({ name }, i) => [name, firsts[i]! / samples]));
}
