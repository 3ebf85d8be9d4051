import { thin } from '../../../domain/search/evidence.js';
import { paretoFronts } from '../../../domain/search/pareto/fronts.js';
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
    const scored = source.points.map(({ params, state, value, values, curve }): Observation => {
      if (value === undefined) return { params, state };
      const loss = lossOf(value, { goal });
      const losses = [loss, ...metrics.slice(1).map((other) => lossOf(values?.[other.name] ?? NaN, other))];
      if (metrics.length > 1 && losses.every(Number.isFinite)) return { params, state, loss, losses };
      return { params, state, loss, curve: goal === source.report.metric.goal ? curve : undefined };
    });
    const all = byFront(scored);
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

/** A warm start goes by one loss. Where the source has all of several metrics, that is the number of a point's front. */
function byFront(all: Observation[]): Observation[] {
  const scored = all.filter(({ loss }) => loss !== undefined);
  if (scored.some(({ losses }) => losses === undefined)) return all;
  const fronts = paretoFronts(scored, ({ losses = [] }) => losses);
  return [
    ...fronts.flatMap((front, loss) => front.map((one) => ({ ...one, loss }))),
    ...all.filter(({ loss }) => loss === undefined),
  ];
}
