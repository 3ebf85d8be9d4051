import type { SweepRun } from '../../activities/sweep/plan-trial.js';
import { unitOf } from '../../domain/jobs/keys.js';
import { stageKey } from '../../domain/sweep/stage-keys.js';
import { attemptHistory } from '../../store/attempt-history.js';
import { readPresence } from '../../store/presence.js';
import type { RunFolder } from '../../store/run-folder.js';
import { liveJobs } from '../../store/summary/live-jobs.js';
import { trialRows, type TrialRow } from '../../store/summary/sweep.js';
import { latestVerdict } from '../../store/units.js';
import { curvesChart } from '../charts/curves.js';
import { widths } from '../charts/plot.js';
import type { Page } from '../document.js';
import { html, type Content } from '../html.js';
import { empty, heading, link, notice, panel } from '../parts/blocks.js';
import { controls, trialActions } from '../parts/controls.js';
import { jobFacts, metricsPanel, valuesPanel } from '../parts/job-facts.js';
import { jobPanels, jobsPanel } from '../parts/job.js';
import type { Site } from '../site.js';
import { readCurves } from '../sweep/curves.js';

/** The page of a trial, or of whatever jobs lie at or under `key`. Undefined if there is no such thing. */
export async function jobPage(
  run: RunFolder,
  key: string,
  site: Site,
  rows = trialsOf(run),
): Promise<Page | undefined> {
  const [trial, keys, unit] = [rows.find(({ trial }) => trial === key), jobsInOrder(run, key), unitOf(key)];
  const current = currentJob(run, keys);
  const last = current === undefined ? undefined : attemptHistory(run, current).at(-1);
  const standing = trial ?? last;
  if (standing === undefined) return undefined;

  const { state, reason } = standing;
  const actions = trial ? trialActions(run.journal.controls().phase, state) : [];
  const back = link(run.name, site.runUrl(run.name));
  return {
    title: `${key} · ${run.name}`,
    trail: [back, ...(unit === key ? [] : [link(unit, site.jobUrl(run.name, unit))]), key],
    body: [
      heading({
        title: key,
        state,
        detail: html`Part of ${back} · ${run.jobPath(key)}`,
        controls: controls(site, run.name, actions, key),
        notices: reason ? explain(state, reason) : undefined,
      }),
      trial ? await trialPanels(run.as('sweep'), trial, site) : await jobFacts(run, current ?? key, site),
      keys.some((inner) => inner !== key) && jobsPanel(trial ? 'Stages' : 'Jobs', run, keys, site),
      jobPanels(run, current ?? key, site),
    ],
  };
}

export function trialsOf(run: RunFolder): TrialRow[] {
  return run.spec.kind === 'sweep' ? trialRows(run.as('sweep'), liveJobs(run, readPresence(run))) : [];
}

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

/** A trial's jobs are in the order of its stages, and not of their names. */
function jobsInOrder(run: RunFolder, key: string): string[] {
  if (run.spec.kind !== 'sweep' || key !== unitOf(key)) return run.jobKeys(key);
  return run.spec.stages.flatMap((stage) => run.jobKeys(stageKey(key, stage)));
}

/** The job that a reader most wants to see: one that has not ended, else one that went wrong, else the last. */
function currentJob(run: RunFolder, keys: readonly string[]): string | undefined {
  const outcomes = keys.map((key) => latestVerdict(run, key)?.outcome);
  const [live, wrong] = [outcomes.indexOf(undefined), outcomes.findLastIndex((outcome) => outcome !== 'succeeded')];
  return keys.at(live >= 0 ? live : wrong);
}

function explain(state: string, reason: string): Content {
  if (state === 'pending' || state === 'waiting') return notice('accent', html`<b>Why it waits:</b> ${reason}`);
  return notice(state === 'pruned' || state === 'cancelled' ? 'warn' : 'bad', html`<b>Why it ended:</b> ${reason}`);
}
