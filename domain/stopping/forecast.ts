import type { EarlyTerminate } from '../spec/early-terminate.js';
import { eagerVerdict } from './eager.js';
import { patientVerdict } from './patient.js';
import { firstBand, longestOf, Progress, type Summary } from './progress.js';
import { risingBands, type StoppingRule } from './rule.js';

/** Beyond this share of a training there is little to save, and the script may be writing its model. */
const homeStretch = 0.9;

/** Stops a trial whose curve is not heading for the best result: eagerly, or with a `grace`, only once that is plain. */
export function forecast({ min_iter = 1, grace }: EarlyTerminate, summary: Summary): StoppingRule {
  const progress = new Progress(summary);
  return {
    bands: () => (grace === undefined ? risingBands(min_iter, 2) : []),
    judge(curve, others, contenders = { finished: [], running: others }) {
      const reports = curve.length;
      const [fullLength, longest] = [longestOf(contenders.finished), Math.max(reports, longestOf(others))];
      const first = Math.max(min_iter, firstBand(longest));
      // A script that has never reported twice may have only the one report to give.
      if (reports < first || longest < 2) return undefined;
      if (reports >= homeStretch * fullLength && reports <= fullLength) return undefined;
      if (grace === undefined) return eagerVerdict(progress, curve, { ...contenders, others, first, longest });
      if (reports < grace * longest || reports > fullLength) return undefined;
      return patientVerdict(progress, curve, contenders.finished, longest);
    },
  };
}
