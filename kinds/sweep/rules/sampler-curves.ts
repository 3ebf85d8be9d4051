import { groupBy } from '../../../domain/collections.js';
import { mean } from '../../../domain/math/statistics.js';
import { firstBand, longestOf, type Summary } from '../../../domain/stopping/progress.js';
import { bestOf } from '../../../domain/stopping/rule.js';

type StageCurve = { basis: string; values: Float64Array };

/**
 * The curve that a sampler is told of for each trial, from its stages' curves. Only alike curves compare, so all are of
 * the commonest basis. Long ones are shortened by the same factor, so that a report each batch costs a sampler nothing.
 */
export function curvesForSampler(
  byTrial: readonly (readonly StageCurve[])[],
  summary: Summary,
): (number[] | undefined)[] {
  const [commonest] = groupBy(byTrial.flat(), ({ basis }) => basis).sort((one, other) => other.length - one.length);
  const curves = byTrial.map((stages) => stages.find(({ basis }) => basis === commonest?.[0]?.basis)?.values);
  const stride = firstBand(longestOf(curves.map((curve) => curve ?? [])));
  const merge: (block: Float64Array) => number = summary === 'best' ? bestOf : mean;
  const shortened = (curve: Float64Array): number[] =>
    Array.from({ length: Math.ceil(curve.length / stride) }, (_, step) =>
      merge(curve.subarray(step * stride, (step + 1) * stride)),
    );
  return curves.map((curve) => curve && shortened(curve));
}
