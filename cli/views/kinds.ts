import { describeCounts } from '../../domain/text.js';
import type { RunSummary } from '../../store/summary/index.js';
import type { JobRow, ProbeTrainSummary } from '../../store/summary/single-jobs.js';
import type { SweepSummary } from '../../store/summary/sweep.js';
import { formatMetrics, formatNumber, formatParams, formatSeconds } from './format.js';
import { evalView, zooView } from './league.js';

/** How one kind of run reads in a terminal. */
export interface KindView {
  /** How far along it is, from 0 to 1, if that can be told. */
  share?: number;
  /** Changes only when something has happened. */
  progress: string;
  secondsLeft?: number;
  best?: string;
  /** A label and its text for each further line of `status`. */
  details: [string, string][];
}

export function viewOf(summary: RunSummary): KindView {
  switch (summary.kind) {
    case 'sweep':
      return sweepView(summary);
    case 'job':
      return { progress: stepsProgress(summary, summary.steps), details: stepDetails(summary.steps) };
    case 'probe-train':
      return probeTrainView(summary);
    case 'zoo':
      return zooView(summary);
    case 'eval':
      return evalView(summary);
  }
}

function sweepView({ counts, total, best, metric, secondsLeft, failures, importance = [] }: SweepSummary): KindView {
  const finished = counts.completed + counts.failed + counts.pruned + counts.cancelled;
  const states = describeCounts(counts);
  const bestValue = best && `${metric?.name}=${formatNumber(best.value)} in ${best.trial}`;
  const shares = importance.slice(0, 8).map(({ name, share }) => `${name} ${Math.round(100 * share)}%`);
  return {
    share: total ? finished / total : undefined,
    progress: `${finished}${total === undefined ? '' : `/${total}`} trials${states && `: ${states}`}`,
    secondsLeft,
    best: bestValue,
    details: [
      ...(best
        ? [
            ['best', `${bestValue}`],
            ['', formatParams(best.params)],
          ]
        : []),
      ...(shares.length > 0 ? [['importance', shares.join(', ')]] : []),
      ...failures.map(({ trial, reason }, index) => [index === 0 ? 'failed' : '', `${trial}: ${reason}`]),
    ] as [string, string][],
  };
}

function probeTrainView(summary: RunSummary & ProbeTrainSummary): KindView {
  const { steps, budgetSeconds, deadline, schedule, endedAt } = summary;
  const left =
    deadline === undefined
      ? budgetSeconds
      : Math.max(0, (Date.parse(deadline) - (endedAt ? Date.parse(endedAt) : Date.now())) / 1000);
  const details: [string, string][] = [
    ['budget', `${formatSeconds(left)} left of ${formatSeconds(budgetSeconds)}`],
    ...stepDetails(steps),
  ];
  if (schedule) {
    const { max_updates, schedule_steps, warmup_steps, validation_every_steps } = schedule;
    details.push(['schedule', formatMetrics({ max_updates, schedule_steps, warmup_steps, validation_every_steps })]);
  }
  return {
    share: 1 - left / budgetSeconds,
    progress: stepsProgress(summary, steps),
    secondsLeft: endedAt ? undefined : left,
    details,
  };
}

function stepsProgress({ jobs }: RunSummary, steps: readonly JobRow[]): string {
  const describe = ({ job, outcome, attempts }: JobRow): string =>
    `${job} ${outcome ?? jobs.find((live) => live.job === job)?.state ?? 'waiting'}${attempts > 1 ? ` (attempt ${attempts})` : ''}`;
  return steps.map(describe).join(', ') || 'nothing launched';
}

function stepDetails(steps: readonly JobRow[]): [string, string][] {
  return steps.flatMap(({ job, metrics }): [string, string][] =>
    Object.keys(metrics).length > 0 ? [[job, formatMetrics(metrics)]] : [],
  );
}
