import { mean } from '../../../domain/math/statistics.js';
import { scoreOf } from '../../../domain/metrics/stats.js';
import type { Observation } from '../../../domain/search/sampler.js';
import type { Objectives } from '../../../domain/spec/objectives.js';
import { lossesOf } from './ranking.js';
import { lossOf, type Trial } from './trial.js';

/** What a sampler is told: one observation a point, with the mean loss of its repeats and the first one's curve. */
export function observationsOf(
  trials: readonly Trial[],
  objectives: Objectives,
  curves: readonly Observation['curve'][] = [],
): Observation[] {
  const byPoint: Observation[][] = [];
  for (const [index, trial] of trials.entries())
    (byPoint[trial.point - 1] ??= []).push({ ...observe(trial, objectives), curve: curves[index] });
  return byPoint.map((repeats) => ({ ...mergeRepeats(repeats), curve: repeats[0]?.curve }));
}

function observe({ params, result }: Trial, { metric, metrics = [] }: Objectives): Observation {
  if (result === undefined) return { params, state: 'running' };
  if (result.state === 'cancelled' || result.blameless || metric === undefined) return { params, state: 'lost' };
  const imputed =
    metric.impute === 'worst'
      ? undefined
      : result.stat && scoreOf(result.stat, { ...metric, summary: metric.impute === 'best' ? 'best' : 'last' });
  const value = result.state === 'failed' ? imputed : result.value;
  const losses = metrics.length > 1 ? [...lossesOf(result, { ...metric, metrics })] : undefined;
  if (value === undefined || ![value, ...(losses ?? [])].every(Number.isFinite)) return { params, state: 'failed' };
  const state = result.state === 'pruned' ? 'pruned' : 'completed';
  return { params, state, loss: lossOf(value, metric), losses, violations: result.violations };
}

function mergeRepeats(repeats: Observation[]): Observation {
  const { params } = repeats[0] as Observation;
  // As in the ranking, a seed that did not complete counts against its point.
  const states = ['running', 'failed', 'pruned', 'completed', 'lost'] as const;
  const state = states.find((state) => repeats.some((repeat) => repeat.state === state)) ?? 'lost';
  const scored = repeats.filter((repeat) => repeat.state === state && repeat.loss !== undefined);
  if (scored.length === 0) return { params, state };
  const byPlace = (key: 'losses' | 'violations', merge: (all: number[]) => number): number[] | undefined => {
    const lists = scored.map((repeat) => repeat[key]).filter((list) => list !== undefined);
    return lists[0]?.map((_, index) => merge(lists.map((list) => list[index] as number)));
  };
  return {
    params,
    state,
    loss: mean(scored.map(({ loss }) => loss as number)),
    losses: byPlace('losses', mean),
    violations: byPlace('violations', (all) => Math.max(...all)),
  };
}
