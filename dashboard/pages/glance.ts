import { plural } from '../../domain/text.js';
import type { RunSummary } from '../../store/summary/index.js';
import type { JobRow } from '../../store/summary/single-jobs.js';
import { formatNumber, outOf } from '../format.js';
import { finishedTrials } from '../sweep/figures.js';

/** A run of any kind, in one row. */
export interface Glance {
  /** From 0 to 1, if it can be told. */
  share?: number;
  progress: string;
  best?: string;
}

/** Counters and timings, which say nothing of how good a result is. */
const bookkeeping = /^_|(^|_)(steps?|epochs?|updates?|iterations?|seconds|time|lr)(_|$)/;

export function glanceAt(summary: RunSummary): Glance {
  switch (summary.kind) {
    case 'sweep': {
      const [finished, { total, best, metric }] = [finishedTrials(summary), summary];
      return {
        share: total ? finished / total : undefined,
        progress: `${outOf(finished, total)} trials`,
        best: best && `${metric?.name} ${formatNumber(best.value)}`,
      };
    }
    case 'job':
    case 'probe-train':
      return glanceAtSteps(summary, summary.steps);
    case 'zoo': {
      const { games, maxGames, models, ratings } = summary;
      const [strongest] = ratings.players;
      return {
        share: maxGames ? games / maxGames : undefined,
        progress: `${outOf(games, maxGames)} games, ${plural(models.length, 'model')}`,
        best: strongest && `${strongest.name}, Elo ${Math.round(strongest.elo)}`,
      };
    }
    case 'eval': {
      const { counts, evaluations } = summary;
      const finished = evaluations.length - counts.pending - counts.running;
      const latest = lastMetric(evaluations.findLast(({ state }) => state === 'completed')?.metrics);
      return {
        share: evaluations.length > 0 ? finished / evaluations.length : undefined,
        progress: `${outOf(finished, evaluations.length)} models`,
        best: latest && `${latest} (newest)`,
      };
    }
  }
}

function glanceAtSteps({ jobs }: RunSummary, steps: readonly JobRow[]): Glance {
  const describe = ({ job, outcome }: JobRow): string =>
    `${job} ${outcome ?? jobs.find((live) => live.job === job)?.state ?? 'waiting'}`;
  return {
    progress: steps.map(describe).join(', ') || 'nothing launched',
    best: lastMetric(steps.at(-1)?.metrics),
  };
}

/** With no metric to rank by, the last one that was reported stands for the result. */
function lastMetric(metrics: Record<string, number> = {}): string | undefined {
  const [name, value = NaN] = Object.entries(metrics).findLast(([name]) => !bookkeeping.test(name)) ?? [];
  return name && `${name} ${formatNumber(value)}`;
}
