import type { Metric } from '../../domain/spec/sweep.js';
import type { Params } from '../../domain/values.js';
import {
  bestFirst,
  meanNote,
  rankPoints,
  type PointScore,
  type RankedPoint,
  type Ranking,
} from '../../kinds/sweep/rules/ranking.js';
import type { Trial } from '../../kinds/sweep/rules/trial.js';
import { everyNth } from '../charts/scales.js';
import { formatNumber } from '../format.js';

/** A point that has a score, or a trial that was pruned, as charts show it. */
export interface Point extends PointScore {
  point: number;
  /** It is the winner, or on the Pareto front. */
  isBest: boolean;
  isPruned: boolean;
  params: Params;
  endedAt: number;
  href?: string;
}

export type Goal = Ranking & Pick<Metric, 'name'>;

/** Best first. A pruned trial was cut short, so it ranks after all that completed. */
export function rankedPoints(all: readonly Trial[], metric: Goal, urlOf: (key: string) => string | undefined): Point[] {
  // Named one by one, as ten thousand objects that were spread are slow to make and to read.
  const pointOf = ({ score, trials, isBest }: RankedPoint, isPruned: boolean): Point => {
    const [{ trial, value, values, n, confirmed }, { point, params }] = [score, trials[0] as Trial];
    const endedAt = trials.reduce((last, { result }) => Math.max(last, result?.endedAt ?? 0), 0);
    return { trial, value, values, n, confirmed, isBest, isPruned, point, params, endedAt, href: urlOf(trial) };
  };
  const pruned = all.flatMap((trial) => {
    const { state, value = NaN } = trial.result ?? {};
    return state === 'pruned' && Number.isFinite(value)
      ? pointOf({ score: { trial: trial.key, value }, trials: [trial], isBest: false }, true)
      : [];
  });
  return [
    ...rankPoints(all, metric).map((point) => pointOf(point, false)),
    ...pruned.sort(bestFirst({ goal: metric.goal })),
  ];
}

export function titleOf(point: Point): string {
  const { trial, value, values, isPruned } = point;
  return `${trial}: ${values ? formatValues(values) : formatNumber(value)}${isPruned ? ', pruned' : meanNote(point)}`;
}

export function formatValues(values: Record<string, number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} ${formatNumber(value)}`)
    .join(', ');
}

/** How many make up the best tenth. A pruned trial is never one of them. */
export function leadersAmong(ranked: readonly Point[]): number {
  return ranked.slice(0, Math.ceil(ranked.length / 10)).filter(({ isPruned }) => !isPruned).length;
}

/** The leaders and an even sample of the rest, still best first. More marks than this would only hide each other. */
export function samplePoints(ranked: readonly Point[], most: number): Point[] {
  if (ranked.length <= most) return [...ranked];
  const leaders = Math.ceil(most / 20);
  const inOrderOfDraw = ranked.slice(leaders).sort((a, b) => a.point - b.point);
  const sample = new Set(everyNth(inOrderOfDraw, most - leaders));
  return ranked.filter((point, rank) => rank < leaders || sample.has(point));
}

/** The points that beat all that had ended before them, in order of time. */
export function records(points: readonly Point[], metric: Goal): Point[] {
  const [found, compare] = [[] as Point[], bestFirst(metric)];
  for (const point of points.filter(({ isPruned }) => !isPruned).sort((a, b) => a.endedAt - b.endedAt)) {
    const best = found.at(-1);
    if (best === undefined || compare(point, best) < 0) found.push(point);
  }
  return found;
}
