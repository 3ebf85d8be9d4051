import { formatNumber, formatParams, labelled } from '../../domain/format.js';
import { describeCounts } from '../../domain/text.js';
import type { Description } from '../kind.js';
import { meanNote } from './rules/ranking.js';
import type { SweepSummary } from './summary.js';

export function describeSweep({
  counts,
  total,
  best,
  metric,
  secondsLeft,
  failures,
  importance = [],
}: SweepSummary): Description {
  const finished = counts.completed + counts.failed + counts.pruned + counts.cancelled;
  const states = describeCounts(counts);
  const bestValue = best && `${metric?.name}=${formatNumber(best.value)}${meanNote(best)} in ${best.trial}`;
  const shares = importance.slice(0, 8).map(({ name, share }) => `${name} ${Math.round(100 * share)}%`);
  const failed = failures.map(({ trial, reason }) => `${trial}: ${reason}`);
  return {
    share: total ? finished / total : undefined,
    progress: `${finished}${total === undefined ? '' : `/${total}`} trials${states && `: ${states}`}`,
    secondsLeft,
    best: bestValue,
    details: [
      ...labelled('best', best && [`${bestValue}`, formatParams(best.params)]),
      ...labelled('importance', shares.length > 0 ? [shares.join(', ')] : []),
      ...labelled('failed', failed),
    ],
  };
}
