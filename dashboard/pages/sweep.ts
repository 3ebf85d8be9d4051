import type { SweepRun } from '../../activities/sweep/plan-trial.js';
import type { Importance } from '../../domain/search/importance.js';
import { perRun } from '../../store/run-folder.js';
import type { LiveJob } from '../../store/summary/live-jobs.js';
import { importanceOf, trialRows, type SweepSummary, type TrialRow } from '../../store/summary/sweep.js';
import { bestSoFarChart } from '../charts/best-so-far.js';
import { curvesChart } from '../charts/curves.js';
import { parallelChart } from '../charts/parallel.js';
import { importanceChart, parameterChart } from '../charts/parameters.js';
import { widths } from '../charts/plot.js';
import { formatCount } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import { empty, legend, panel } from '../parts/blocks.js';
import { timelinePanel } from '../parts/timeline.js';
import type { Site } from '../site.js';
import { readCurves } from '../sweep/curves.js';
import { sweepFigures } from '../sweep/figures.js';
import { variedParameters, type Varied } from '../sweep/parameters.js';
import { rankedPoints, records, samplePoints, type Goal, type Point } from '../sweep/points.js';
import { trialTable } from '../sweep/trial-table.js';

const most = { dots: 600, lines: 250, curves: 60, axes: 12 };

interface Sweep {
  run: SweepRun;
  site: Site;
  metric: Goal;
  rows: TrialRow[];
  ranked: Point[];
  varied: Varied[];
}

export async function sweepPanels(
  run: SweepRun,
  summary: SweepSummary & { jobs: LiveJob[] },
  site: Site,
): Promise<Content> {
  const { metric, jobs } = summary;
  const [rows, varied] = [trialRows(run, jobs), variedParameters(run.spec.search.parameters)];
  const urlOf = (key: string): string | undefined => site.jobUrl(run.name, key);
  const sweep = metric && { run, site, metric, rows, varied, ranked: rankedPoints(rows, metric, urlOf) };
  const trials = rows.map(({ trial }) => trial);
  return [
    sweepFigures(summary, varied, urlOf),
    sweep && [bestSoFarPanel(sweep), await curvesPanel(sweep)],
    sweep && varied.length > 0 && parameterPanels(sweep, summary.importance),
    timelinePanel(run, trials, site),
    panel('Trials', trialTable({ rows, varied, metric: metric?.name, urlOf })),
  ];
}

function bestSoFarPanel({ run, metric, ranked }: Sweep): Html {
  const dots = samplePoints(ranked, most.dots);
  const chart = dots.length > 0 && bestSoFarChart(dots, records(ranked, metric), Date.parse(run.record.createdAt));
  const note = `${metric.name} over time${sampleNote(dots, ranked)}`;
  return panel('Best so far', chart || noResults(metric), { span: 6, note });
}

/** A long sweep shows its leaders, what is running, and its latest trials. */
async function curvesPanel({ run, site, metric, rows, ranked }: Sweep): Promise<Html> {
  const begun = rows.filter(({ state }) => state !== 'pending');
  const leaders = new Set(ranked.slice(0, most.curves / 3).map(({ trial }) => trial));
  const wanted = begun.filter(({ trial, state }) => leaders.has(trial) || state === 'running');
  const chosen = [...new Set([...wanted, ...begun.slice(-most.curves).reverse()])].slice(0, most.curves);
  const curves = await readCurves(run, chosen, site);
  const chart = curves.length > 0 && curvesChart(curves, ranked[0]?.trial, widths[6]);
  const key = legend({ best: 'best', completed: 'running', pruned: 'pruned', failed: 'failed' });
  return panel('Learning curves', chart || empty(`No trial has reported ${metric.name} yet.`), {
    span: 6,
    note: html`By report${sampleNote(chosen, begun)}${key}`,
  });
}

function parameterPanels({ run, metric, ranked, varied }: Sweep, known: SweepSummary['importance']): Html[] {
  const importance = known ?? importanceSoFar(run, ranked.length);
  const weighty = [...new Set([...importance, ...varied].map(({ name }) => name))].slice(0, most.axes);
  const shown = varied.filter(({ name }) => weighty.includes(name));
  const lines = samplePoints(ranked, most.lines);
  const multiples = shown.map((parameter) => {
    const chart = parameterChart(lines, parameter);
    return (
      chart &&
      html`<figure>
        <figcaption>${parameter.name}</figcaption>
        ${chart}
      </figure>`
    );
  });
  const omitted = shown.length < varied.length && `, ${shown.length} of ${varied.length} parameters`;
  const note = html`${metric.name}${sampleNote(lines, ranked)}${omitted}${legend({ best: 'best tenth', pruned: 'pruned' })}`;
  const hasResults = ranked.length > 0;
  const tooEarly = 'Shown once ten or more results reveal a pattern.';
  return [
    panel('Parallel coordinates', hasResults ? parallelChart(lines, shown, metric.name) : noResults(metric), { note }),
    panel('Parameters', hasResults ? html`<div class="multiples">${multiples}</div>` : noResults(metric), {
      span: 8,
      note,
    }),
    panel('Importance', importance.length > 0 ? importanceChart(importance.slice(0, most.axes)) : empty(tooEarly), {
      span: 4,
      note: 'Share of the effect',
    }),
  ];
}

const lastImportance = perRun((): { results?: number; shares?: Importance[] } => ({}));

/** A live page is drawn every few seconds, and the forest is worth growing again only for a new result. */
function importanceSoFar(run: SweepRun, results: number): Importance[] {
  const last = lastImportance(run);
  if (last.results !== results) Object.assign(last, { results, shares: importanceOf(run) });
  return last.shares ?? [];
}

function noResults({ name }: Goal): Html {
  return empty(`No trial has finished with a value of ${name} yet.`);
}

function sampleNote(shown: readonly unknown[], all: readonly unknown[]): string {
  return shown.length < all.length ? `, ${formatCount(shown.length)} of ${formatCount(all.length)} trials` : '';
}
