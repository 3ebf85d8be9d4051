import { thin } from '../../../domain/search/evidence.js';
import type { Observation } from '../../../domain/search/sampler.js';
import type { SweepRun } from '../plan-trial.js';
import { lossOf } from '../rules/trial.js';
import { goalOf, sourceOf } from './frozen.js';

/** Samplers get no more of a source than this, evenly spread from its best to its worst. */
const mostPoints = 2000;

/** What samplers are told of the sources. */
export function sourceObservations(run: SweepRun): Observation[][] {
  const { learnFrom = [], metric, metrics = [] } = run.spec;
  return learnFrom.flatMap((entry) => {
    const source = sourceOf(run, entry);
    if (!source) return [];
    const goal = goalOf(source.report, metric);
    const all = source.points.map(({ params, state, value, values }): Observation => {
      if (value === undefined) return { params, state };
      const loss = lossOf(value, { goal });
      const losses = [loss, ...metrics.slice(1).map((other) => lossOf(values?.[other.name] ?? NaN, other))];
      return { params, state, loss, losses: metrics.length > 1 && losses.every(Number.isFinite) ? losses : undefined };
    });
    const lossAt = ({ loss = Number.MAX_VALUE }: Observation): number => loss;
    const kept = new Set(
      thin(
        all.toSorted((one, other) => lossAt(one) - lossAt(other)),
        mostPoints,
      ),
    );
    return [all.filter((observation) => kept.has(observation))];
  });
}
