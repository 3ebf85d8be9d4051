import type { SweepSpec } from '../../domain/spec/sweep.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import { meanNote, rankPoints } from '../../kinds/sweep/rules/ranking.js';
import { stageKey } from '../../kinds/sweep/rules/stage-keys.js';
import { trialRows, type SweepSummary, type TrialRow } from '../../kinds/sweep/summary.js';
import { readTrials } from '../../kinds/sweep/trials.js';
import { liveJobs } from '../../store/live-jobs.js';
import { widths } from '../charts/plot.js';
import { formatNumber, outOf } from '../format.js';
import type { Content } from '../html.js';
import type { KindPages } from '../kind.js';
import { empty, panel } from '../parts/blocks.js';
import { trialActions } from '../parts/controls.js';
import { metricsPanel, valuesPanel } from '../parts/job-facts.js';
import type { Site } from '../site.js';
import { curvesChart } from './charts/curves.js';
import { readCurves } from './curves.js';
import { finishedTrials } from './figures.js';
import { sweepPanels } from './panels.js';

export const sweepPages: KindPages<SweepSpec, SweepSummary> = {
  glance(summary) {
    const [finished, { total, best, metric }] = [finishedTrials(summary), summary];
    return {
      share: total ? finished / total : undefined,
      progress: `${outOf(finished, total)} trials`,
      best: best && `${metric?.name} ${formatNumber(best.value)}${meanNote(best)}`,
    };
  },
  panels: sweepPanels,
  hasWorkToRetry: ({ counts }) => counts.failed > 0,
  units(run) {
    const rows = trialRows(run, liveJobs(run));
    return (key) => {
      const row = rows.find(({ trial }) => trial === key);
      if (row === undefined) return undefined;
      const jobs = run.spec.stages.flatMap((stage) => run.jobKeys(stageKey(key, stage)));
      const actions = trialActions(run.journal.controls().phase, row.state);
      return { ...row, jobs, actions, panels: (site) => trialPanels(run, row, site) };
    };
  },
  keysWorthPages,
};

async function trialPanels(run: SweepRun, row: TrialRow, site: Site): Promise<Content> {
  const { metric } = run.spec;
  const hasEnded = row.endedAt !== undefined;
  const [curve] = metric || !hasEnded ? await readCurves(run, [row], site) : [];
  const chart = curve && curve.points.length > 0 && curvesChart([curve], row.trial, widths[4]);
  const span = metric ? 4 : 6;
  return [
    valuesPanel(row.params, { span, note: row.seed !== undefined && `Seed ${row.seed}` }),
    metricsPanel(curve && !hasEnded ? curve.metrics : row.metrics, { span }),
    metric &&
      panel('Learning curve', chart || empty(`It has not reported ${metric.name}.`), { span, note: metric.name }),
  ];
}

/** The last few failures, then trials from the best down, then the jobs within them. */
function keysWorthPages(run: SweepRun, most: number): string[] {
  const [trials, { metric, repeats }] = [readTrials(run), run.spec];
  const ranked = metric ? rankPoints(trials, { ...metric, repeats }).flatMap((point) => point.trials) : [];
  const failures = trials.filter(({ result }) => result?.state === 'failed').slice(-most / 10);
  const keys = [...new Set([...failures, ...ranked, ...trials])].slice(0, most).map(({ key }) => key);
  return [...new Set([...keys, ...keys.flatMap((key) => run.jobKeys(key))])];
}
