import { bestResults } from '../evidence.js';
import type { Model } from '../guided.js';
import type { Position } from '../space/space.js';
import { logExpectedImprovement } from './improvement.js';
import { metricOf } from './kernel.js';
import { maximize, type Candidate, type Score } from './maximize.js';
import { affordableSubset } from './subset.js';
import { logChanceOfSuccess } from './success.js';

const leaderCount = 5;
/** In standard deviations of the warped losses, as is the margin. */
const negligibleGain = 0.006;
const boldMargin = 0.5;

/** Bayesian optimisation: where a Gaussian process expects the most improvement from a trial that does not fail. */
export const gaussianProcess: Model = (space, allEvidence, random) => {
  const evidence = affordableSubset(allEvidence);
  const leaders = bestResults(evidence.results, leaderCount).map(({ position }) => position);
  const metric = metricOf(space);
  const improvementBy = logExpectedImprovement(metric, evidence);
  const safety = safetyScore(logChanceOfSuccess(metric, evidence), leaders);
  const search = (margin: number): Candidate[] => {
    const improvement = improvementBy(margin);
    return maximize(space, (position) => improvement(position) + safety(position), leaders, random);
  };

  const candidates = search(0);
  // Once there is only polishing left to do here, half of the trials look for a better region.
  const isBold = candidates[0]!.score < Math.log(negligibleGain) && random.uniform() < 0.5;
  return (isBold ? search(boldMargin) : candidates).map(({ position }) => position);
};

/**
 * Where trials fail there are no losses to dash the model's hopes, so weighting by the chance of success is not enough.
 * The chance counts twice, and there is a steep wall where it falls below three quarters of the leaders'. Failures that
 * strike everywhere alike raise no wall.
 */
function safetyScore(logChance: Score, leaders: readonly Position[]): Score {
  const wall = Math.max(...leaders.map(logChance)) + Math.log(0.75);
  return (position) => {
    const here = logChance(position);
    return 2 * here + 100 * Math.min(0, here - wall);
  };
}
