import { mean } from '../../../domain/math/statistics.js';
import { scoreOf } from '../../../domain/metrics/stats.js';
import type { Observation } from '../../../domain/search/sampler.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import { lossOf, type Trial } from './trial.js';

/** What a sampler is told: one observation a point, with the mean loss of its repeats. */
export function observationsOf(trials: readonly Trial[], metric: Metric | undefined): Observation[] {
  const byPoint: Observation[][] = [];
  for (const trial of trials) (byPoint[trial.point - 1] ??= []).push(observe(trial, metric));
  return byPoint.map(mergeRepeats);
}

function observe({ params, result }: Trial, metric: Metric | undefined): Observation {
  if (result === undefined) return { params, state: 'running' };
  if (result.state === 'cancelled' || result.blameless || metric === undefined) return { params, state: 'lost' };
  const imputed =
    metric.impute === 'worst'
      ? undefined
      : result.stat && scoreOf(result.stat, { ...metric, summary: metric.impute === 'best' ? 'best' : 'last' });
  const value = result.state === 'failed' ? imputed : result.value;
  if (value === undefined || !Number.isFinite(value)) return { params, state: 'failed' };
  return { params, state: result.state === 'pruned' ? 'pruned' : 'completed', loss: lossOf(value, metric) };
}

function mergeRepeats(repeats: Observation[]): Observation {
  const { params } = repeats[0] as Observation;
  // As in the ranking, a seed that did not complete counts against its point.
  const states = ['running', 'failed', 'pruned', 'completed', 'lost'] as const;
  const state = states.find((state) => repeats.some((repeat) => repeat.state === state)) ?? 'lost';
  const losses = repeats.flatMap((repeat) =>
    repeat.state === state && repeat.loss !== undefined ? [repeat.loss] : [],
  );
  return losses.length > 0 ? { params, state, loss: mean(losses) } : { params, state };
}
