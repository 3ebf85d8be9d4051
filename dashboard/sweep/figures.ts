import { lookUp } from '../../domain/values.js';
import type { CommonSummary } from '../../kinds/kind.js';
import { meanNote } from '../../kinds/sweep/rules/ranking.js';
import type { SweepSummary, TrialRow } from '../../kinds/sweep/summary.js';
import { formatDuration, formatNumber, formatValue, listCounts, outOf, shorten } from '../format.js';
import type { Html } from '../html.js';
import { figures, link, type Figure } from '../parts/blocks.js';
import type { Varied } from './parameters.js';

export function finishedTrials({ counts }: SweepSummary): number {
  return counts.completed + counts.pruned + counts.failed + counts.cancelled;
}

export function sweepFigures(
  summary: CommonSummary & SweepSummary,
  rows: readonly TrialRow[],
  varied: readonly Varied[],
  urlOf: (key: string) => string | undefined,
): Html {
  const { metric, best, total, endedAt } = summary;
  const { completed, pruned, failed, cancelled } = summary.counts;
  const values = varied.flatMap(({ name }) => {
    const value = best && lookUp(best.params, name);
    return value === undefined ? [] : [`${name}=${formatValue(value)}`];
  });
  return figures([
    {
      label: `Best ${metric?.name ?? 'result'}${best ? meanNote(best) : ''}`,
      value: best ? formatNumber(best.value) : '–',
      detail: metric ? `${metric.goal === 'maximize' ? 'Higher' : 'Lower'} is better` : 'The spec names no metric',
    },
    {
      label: 'Best trial',
      value: best ? link(best.trial, urlOf(best.trial)) : '–',
      detail: shorten(values.join(' '), 90),
    },
    {
      label: 'Trials finished',
      value: outOf(finishedTrials(summary), total),
      detail: listCounts({ completed, pruned, failed, cancelled }),
    },
    endedAt === undefined ? slotsFigure(summary) : timeFigure(rows),
  ]);
}

function slotsFigure({ counts, concurrency, secondsLeft, phase }: CommonSummary & SweepSummary): Figure {
  const left = phase === 'running' && secondsLeft ? `About ${formatDuration(secondsLeft * 1000)} left` : '';
  const detail = [left, listCounts({ waiting: counts.pending })].filter(Boolean).join(' · ');
  return { label: 'Slots in use', value: outOf(counts.running, concurrency), detail };
}

function timeFigure(rows: readonly TrialRow[]): Figure {
  const times = rows.flatMap((row) => timeOf(row) ?? []);
  const total = times.reduce((sum, time) => sum + time, 0);
  const detail = times.length > 0 && `${formatDuration(total / times.length)} each, on average`;
  return { label: 'Time in trials', value: formatDuration(total), detail };
}

export function timeOf({ startedAt, endedAt }: TrialRow): number | undefined {
  return startedAt && endedAt && endedAt - startedAt;
}
