import type { Metric } from '../../domain/spec/sweep.js';
import type { Params } from '../../domain/values.js';
import { lossOf } from '../../kinds/sweep/rules/trial.js';
import type { TrialRow } from '../../kinds/sweep/summary.js';
import { everyNth } from '../charts/scales.js';
import { formatNumber } from '../format.js';

/** A trial that has a score, as charts show it. */
export interface Point {
  trial: string;
  isPruned: boolean;
  params: Params;
  value: number;
  endedAt: number;
  title: string;
  href?: string;
}

export type Goal = Pick<Metric, 'name' | 'goal'>;

/** Best first. A pruned trial was cut short, so it ranks after all that completed. */
export function rankedPoints(
  rows: readonly TrialRow[],
  metric: Goal,
  urlOf: (key: string) => string | undefined,
): Point[] {
  const points = rows.flatMap(({ trial, state, params, value, endedAt = 0 }) => {
    const isPruned = state === 'pruned';
    if (value === null || !Number.isFinite(value) || (state !== 'completed' && !isPruned)) return [];
    const title = `${trial}: ${formatNumber(value)}${isPruned ? ', pruned' : ''}`;
    return [{ trial, isPruned, params, value, endedAt, title, href: urlOf(trial) }];
  });
  return points.sort(
    (a, b) => Number(a.isPruned) - Number(b.isPruned) || lossOf(a.value, metric) - lossOf(b.value, metric),
  );
}

/** How many make up the best tenth. A pruned trial is never one of them. */
export function leadersAmong(ranked: readonly Point[]): number {
  return ranked.slice(0, Math.ceil(ranked.length / 10)).filter(({ isPruned }) => !isPruned).length;
}

/** The leaders and an even sample of the rest, still best first. More marks than this would only hide each other. */
export function samplePoints(ranked: readonly Point[], most: number): Point[] {
  if (ranked.length <= most) return [...ranked];
  const leaders = Math.ceil(most / 20);
  const inOrderOfTime = ranked.slice(leaders).sort((a, b) => a.endedAt - b.endedAt);
  const sample = new Set(everyNth(inOrderOfTime, most - leaders));
  return ranked.filter((point, rank) => rank < leaders || sample.has(point));
}

/** The completed trials that beat all that had ended before them, in order of time. */
export function records(points: readonly Point[], metric: Goal): Point[] {
  const found: Point[] = [];
  for (const point of points.filter(({ isPruned }) => !isPruned).sort((a, b) => a.endedAt - b.endedAt)) {
    const best = found.at(-1);
    if (best === undefined || lossOf(point.value, metric) < lossOf(best.value, metric)) found.push(point);
  }
  return found;
}
