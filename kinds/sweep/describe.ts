import { formatMetrics, formatParams, formatPercent, labelled, mostShown } from '../../domain/format.js';
import { describeCounts, plural } from '../../domain/text.js';
import type { CommonSummary, Description } from '../kind.js';
import { meanNote } from './rules/ranking.js';
import type { BestPoint, SweepSummary } from './summary.js';

export function describeSweep({
  name,
  counts,
  total,
  best,
  front = [],
  infeasible,
  metric,
  secondsLeft,
  failures,
  importance = [],
}: CommonSummary & SweepSummary): Description {
  const finished = counts.completed + counts.failed + counts.pruned + counts.cancelled;
  const states = describeCounts(counts);
  const scoreOf = (point: BestPoint): string =>
    `${formatMetrics(point.values ?? { [metric?.name ?? '']: point.value })}${meanNote(point)} in ${point.trial}`;
  const isFront = front.length > 1;
  const shown = front.slice(0, mostShown).map((point) => `${scoreOf(point)}: ${formatParams(point.params)}`);
  if (front.length > mostShown) shown.push(`... and ${front.length - mostShown} more, which "longhaul best" lists`);
  const breaches = `${plural(infeasible ?? 0, 'trial')} broke a constraint${best ? '' : ', and none has kept them all'}`;
  const shares = importance.slice(0, 8).map((one) => `${one.name} ${formatPercent(one.share)}`);
  const failed = failures.map(({ trial, reason }) => `${trial}: ${reason}`);
  return {
    share: total ? finished / total : undefined,
    progress: `${finished}${total === undefined ? '' : `/${total}`} trials${states && `: ${states}`}`,
    secondsLeft,
    best: isFront ? `${front.length} points on the Pareto front` : best && scoreOf(best),
    details: [
      ...(isFront ? labelled('front', shown) : labelled('best', best && [scoreOf(best), formatParams(best.params)])),
      ...labelled('infeasible', infeasible ? [breaches] : []),
      ...labelled('importance', shares.length > 0 ? [shares.join(', ')] : []),
      ...labelled(
        'failed',
        failed.length > 0 ? [...failed, `"longhaul logs ${name} TRIAL" shows a trial's output`] : [],
      ),
    ],
  };
}
