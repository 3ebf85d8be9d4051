import type { EarlyTerminate } from '../spec/early-terminate.js';
import { bestOf, rankAt, stopIfWorse, type Curve, type StoppingRule } from './rule.js';

/** Stops a trial whose best report is worse than the median of the other trials' means over as many reports. */
export function medianRule({ min_iter = 1, min_trials = 3 }: EarlyTerminate): StoppingRule {
  return {
    bands: () => [min_iter],
    judge(curve, others) {
      const band = curve.length;
      if (band < min_iter) return undefined;
      const ranked = rankAt(band, others, (reports) => meanOf(reports, band));
      if (ranked.length < min_trials) return undefined;
      const middle = (ranked.length - 1) / 2;
      const threshold = (ranked[Math.floor(middle)]! + ranked[Math.ceil(middle)]!) / 2;
      return stopIfWorse({ band, value: bestOf(curve), threshold });
    },
  };
}

/** A running mean, which is exact for a flat curve: a sum's rounding error would stop a trial that only ties. */
function meanOf(curve: Curve, reports: number): number {
  let mean = 0;
  for (let index = 0; index < reports && mean < Infinity; index++) mean += (curve[index]! - mean) / (index + 1);
  return mean;
}
