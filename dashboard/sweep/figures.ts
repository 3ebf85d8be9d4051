import { lookUp } from '../../domain/values.js';
import type { CommonSummary } from '../../kinds/kind.js';
import { meanNote } from '../../kinds/sweep/rules/ranking.js';
import { lossOf } from '../../kinds/sweep/rules/trial.js';
import type { TrialRow } from '../../kinds/sweep/rows.js';
import type { BestPoint, SweepSummary } from '../../kinds/sweep/summary.js';
import { formatCount, formatDuration, formatNumber, formatValue, listCounts, outOf, shorten } from '../format.js';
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
  const { metric, metrics = [], best, total, endedAt } = summary;
  const { completed, pruned, failed, cancelled } = summary.counts;
  const values = varied.flatMap(({ name }) => {
    const value = best && lookUp(best.params, name);
    return value === undefined ? [] : [`${name}=${formatValue(value)}`];
  });
  const winner = [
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
  ];
  return figures([
    ...(metrics.length > 1 ? frontFigures(summary) : winner),
    {
      label: 'Trials finished',
      value: outOf(finishedTrials(summary), total),
      detail: listCounts({ completed, pruned, failed, cancelled, 'broke a constraint': summary.infeasible ?? 0 }),
    },
    endedAt === undefined ? slotsFigure(summary) : timeFigure(rows),
  ]);
}

/** With several metrics there is no one winner, so each has its own best on the front. */
function frontFigures({ metrics = [], front = [] }: SweepSummary): Figure[] {
  const ends = metrics.map(({ name, goal }): Figure => {
    const lossAt = ({ values }: BestPoint): number => lossOf(values?.[name] ?? NaN, { goal });
    const [best] = front.toSorted((a, b) => lossAt(a) - lossAt(b));
    return { label: `Best ${name}`, value: best ? formatNumber(best.values?.[name] ?? NaN) : '–', detail: best?.trial };
  });
  return [{ label: 'On the front', value: formatCount(front.length) }, ...ends.slice(0, 3)];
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

/** In its attempts, and not in a queue or between them. Undefined until it has begun. */
export function timeOf({ seconds, startedAt }: TrialRow): number | undefined {
  return seconds > 0 || startedAt !== undefined ? seconds * 1000 : undefined;
}
