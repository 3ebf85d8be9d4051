import { mean, quantile, sum, variance } from '../../math/statistics.js';

/** Values for a process to fit, with mean 0 and variance 1. */
export interface Warped {
  values: number[];
  /** The log of how much the warp stretches the data, without which the likelihoods of two warps do not compare. */
  logJacobian: number;
}

/** A family of transforms of the same data. */
export type Warp = (strength: number) => Warped;

/** Beyond this many typical excesses, only an excess's logarithm counts, so that one wild loss cannot flatten the rest. */
const outlier = 10;

/** Runs from nearly linear, at a low strength, to nearly the log of each loss's excess over the best. */
export function lossWarp(losses: readonly number[]): Warp {
  // Halved, so that no difference of two finite losses overflows.
  const best = Math.min(...losses);
  const excesses = losses.map((loss) => loss / 2 - best / 2);
  const typical = quantile(
    excesses.filter((excess) => excess > 0),
    0.6,
  );
  const tamed = excesses.map((excess) =>
    excess > outlier * typical ? outlier * (1 + Math.log(excess) - Math.log(outlier * typical)) : excess / typical || 0,
  );
  return (strength) => {
    const logs = tamed.map((excess) => Math.log1p(excess * Math.exp(strength)));
    const { values, logJacobian } = standardise(logs);
    return { values, logJacobian: logJacobian + losses.length * strength - sum(logs) };
  };
}

function standardise(numbers: readonly number[]): Warped {
  const centre = mean(numbers);
  const spread = Math.sqrt(variance(numbers)) || 1;
  return {
    values: numbers.map((number) => (number - centre) / spread),
    logJacobian: -numbers.length * Math.log(spread),
  };
}
