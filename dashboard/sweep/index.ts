import type { SweepSpec } from '../../domain/spec/sweep.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import { meanNote, rankingOf, rankPoints } from '../../kinds/sweep/rules/ranking.js';
import type { SweepSummary } from '../../kinds/sweep/summary.js';
import { readTrials } from '../../kinds/sweep/trials.js';
import { formatNumber, outOf } from '../format.js';
import type { KindPages } from '../kind.js';
import { finishedTrials } from './figures.js';
import { sweepPanels } from './panels.js';
import { reportingJobs } from './progress.js';
import { trialUnits } from './trial.js';

export const sweepPages: KindPages<SweepSpec, SweepSummary> = {
  glance(summary) {
    const [finished, { total, best, metric, front = [] }] = [finishedTrials(summary), summary];
    return {
      share: total ? finished / total : undefined,
      progress: `${outOf(finished, total)} trials`,
      best:
        front.length > 1
          ? `${front.length} on the front`
          : best && `${metric?.name} ${formatNumber(best.value)}${meanNote(best)}`,
      failures: summary.counts.failed,
    };
  },
  panels: sweepPanels,
  hasWorkToRetry: ({ counts }) => counts.failed > 0,
  units: trialUnits,
  reportingJobs,
  keysWorthPages,
};

/** The last few failures, then trials from the best down, then the jobs within them. */
function keysWorthPages(run: SweepRun, most: number): string[] {
  const [trials, ranking] = [readTrials(run), rankingOf(run.spec)];
  const ranked = ranking ? rankPoints(trials, ranking).flatMap((point) => point.trials) : [];
  const failures = trials.filter(({ result }) => result?.state === 'failed').slice(-Math.ceil(most / 10));
  const keys = [...new Set([...failures, ...ranked, ...trials])].slice(0, most).map(({ key }) => key);
  return [...new Set([...keys, ...keys.flatMap((key) => run.jobKeys(key))])];
}
