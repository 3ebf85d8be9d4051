import { lookUp } from '../../domain/values.js';
import type { SweepSummary } from '../../store/summary/sweep.js';
import { formatCount, formatDuration, formatNumber, formatValue, listCounts, outOf, shorten } from '../format.js';
import { html, type Html } from '../html.js';
import { figures, link } from '../parts/blocks.js';
import type { Varied } from './parameters.js';

export function finishedTrials({ counts }: SweepSummary): number {
  return counts.completed + counts.pruned + counts.failed + counts.cancelled;
}

export function sweepFigures(
  summary: SweepSummary,
  varied: readonly Varied[],
  urlOf: (key: string) => string | undefined,
): Html {
  const { metric, best, total, concurrency, secondsLeft } = summary;
  const { running, pending, ...ended } = summary.counts;
  const values = varied.flatMap(({ name }) => {
    const value = best && lookUp(best.params, name);
    return value === undefined ? [] : [`${name}=${formatValue(value)}`];
  });
  const left = secondsLeft ? ` · about ${formatDuration(secondsLeft * 1000)} left` : '';
  return figures([
    {
      label: `Best ${metric?.name ?? 'result'}`,
      value: best ? formatNumber(best.value) : '–',
      detail: metric ? `${metric.goal === 'maximize' ? 'Higher' : 'Lower'} is better` : 'The spec names no metric',
    },
    {
      label: 'Best trial',
      value: best ? link(best.trial, urlOf(best.trial)) : '–',
      detail: shorten(values.join(' '), 90),
    },
    { label: 'Trials finished', value: outOf(finishedTrials(summary), total), detail: listCounts(ended) },
    { label: 'Slots in use', value: outOf(running, concurrency), detail: html`${formatCount(pending)} waiting${left}` },
  ]);
}
