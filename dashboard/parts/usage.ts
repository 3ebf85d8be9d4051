import { formatHours, msPerHour } from '../../domain/usage.js';
import type { CommonSummary } from '../../kinds/kind.js';
import { formatDuration, formatTime } from '../format.js';
import type { Content } from '../html.js';
import { meters, panel, type Meter } from './blocks.js';

/** For a run's heading. */
export function usageText({ usage: { jobHours, gpuHours } }: CommonSummary): string[] {
  return [
    ...(jobHours > 0 ? [`${formatDuration(jobHours * msPerHour)} in jobs`] : []),
    ...(gpuHours > 0 ? [`${formatHours(gpuHours)} GPU hours`] : []),
  ];
}

/** A bar for each limit of the run's budget, if it has one. */
export function usagePanel({ usage, budget, createdAt, endedAt }: CommonSummary): Content {
  if (budget === undefined) return undefined;
  const hours = (name: string, used: number, limit?: number): Meter[] =>
    limit === undefined ? [] : [{ name, share: used / limit, text: `${formatHours(used)} of ${formatHours(limit)}` }];
  const time = (until: string): Meter => {
    const since = (moment?: string): number => (moment ? Date.parse(moment) : Date.now()) - Date.parse(createdAt);
    const [used, limit] = [since(endedAt), Math.max(1, since(until))];
    const text = `${formatDuration(used)} of ${formatDuration(limit)}`;
    return { name: `Time, until ${formatTime(until)}`, share: used / limit, text };
  };
  const limits = [
    ...hours('GPU hours', usage.gpuHours, budget.gpuHours),
    ...hours('Job hours', usage.jobHours, budget.jobHours),
    ...(budget.until === undefined ? [] : [time(budget.until)]),
  ];
  return panel('Usage', meters(limits), { note: `${Math.floor(100 * budget.shareUsed)}% of the budget` });
}
