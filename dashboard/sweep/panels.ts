import type { Importance } from '../../domain/search/importance.js';
import type { CommonSummary } from '../../kinds/kind.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import { importanceOf, trialRows, type SweepSummary, type TrialRow } from '../../kinds/sweep/summary.js';
import { readTrials } from '../../kinds/sweep/trials.js';
import { perRun } from '../../store/run-folder.js';
import { widths } from '../charts/plot.js';
import { formatCount } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import { empty, legend, panel } from '../parts/blocks.js';
import { multiples } from '../parts/multiples.js';
import type { Site } from '../site.js';
import { bestSoFarChart, pointsLegend } from './charts/best-so-far.js';
import { curvesChart, curvesLegend } from './charts/curves.js';
import { parallelChart } from './charts/parallel.js';
import { importanceChart, parameterChart } from './charts/parameters.js';
import { readCurves } from './curves.js';
import { sweepFigures } from './figures.js';
import { coordinateOf, variedParameters, type Varied } from './parameters.js';
import { rankedPoints, records, samplePoints, type Goal, type Point } from './points.js';
import { timelinePanel } from './timeline.js';
import { trialTable } from './trial-table.js';

const most = { dots: 600, lines: 250, curves: 60, axes: 12 };

interface Sweep {
  run: SweepRun;
  site: Site;
  metric: Goal;
  rows: TrialRow[];
  ranked: Point[];
  varied: Varied[];
}

export async function sweepPanels(run: SweepRun, summary: CommonSummary & SweepSummary, site: Site): Promise<Content> {
  const { jobs } = summary;
  const metric = summary.metric && { ...summary.metric, repeats: run.spec.repeats };
  const [rows, varied] = [trialRows(run, jobs), variedParameters(run.spec.search.parameters)];
  const urlOf = (key: string): string | undefined => site.jobUrl(run.name, key);
  const sweep = metric && { run, site, metric, rows, varied, ranked: rankedPoints(readTrials(run), metric, urlOf) };
  return [
    sweepFigures(summary, rows, varied, urlOf),
    sweep && [bestSoFarPanel(sweep), await curvesPanel(sweep, summary.best?.trial)],
    sweep && varied.length > 0 && sweep.ranked.length > 0 && parameterPanels(sweep, summary.importance),
    timelinePanel(run, rows, site),
    panel('Trials', trialTable({ rows, varied, metric: metric?.name, urlOf })),
  ];
}

function bestSoFarPanel({ run, metric, ranked }: Sweep): Html {
  const dots = samplePoints(ranked, most.dots);
  const chart = dots.length > 0 && bestSoFarChart(dots, records(ranked, metric), Date.parse(run.record.createdAt));
  return panel('Best so far', chart || empty(`No trial has finished with a value of ${metric.name}.`), {
    span: 6,
    note: html`${metric.name} over time${sampleNote(dots, ranked)}${legend(pointsLegend(dots, 'record'))}`,
  });
}

/** A long sweep shows its leaders, what is running, and its latest trials. */
async function curvesPanel({ run, site, metric, rows, ranked }: Sweep, best: string | undefined): Promise<Html> {
  const begun = rows.filter(({ state }) => state !== 'pending');
  const leaders = new Set(ranked.slice(0, most.curves / 3).map(({ trial }) => trial));
  const wanted = begun.filter(({ trial, state }) => leaders.has(trial) || state === 'running');
  const chosen = [...new Set([...wanted, ...begun.slice(-most.curves).reverse()])].slice(0, most.curves);
  const curves = (await readCurves(run, chosen, site)).filter(({ points }) => points.length > 0);
  const chart = curves.length > 0 && curvesChart(curves, best, widths[6]);
  return panel('Learning curves', chart || empty(`No trial has reported ${metric.name}.`), {
    span: 6,
    note: html`By report${sampleNote(chosen, begun)}${legend(curvesLegend(curves, best))}`,
  });
}

function parameterPanels({ run, metric, ranked, varied }: Sweep, known: SweepSummary['importance']): Html[] {
  const importance = known ?? importanceSoFar(run, ranked.length);
  const weighty = [...new Set([...importance, ...varied].map(({ name }) => name))].slice(0, most.axes);
  const shown = varied.filter(({ name }) => weighty.includes(name));
  const lines = samplePoints(ranked, most.lines);
  const charts = shown
    .filter((parameter) => lines.some(({ params }) => coordinateOf(parameter, params) !== undefined))
    .map((parameter) => ({
      caption: parameter.name,
      chart: (width: number) => parameterChart(lines, parameter, width),
    }));
  const omitted = shown.length < varied.length && `, ${shown.length} of ${varied.length} parameters`;
  const note = html`${metric.name}${sampleNote(lines, ranked)}${omitted}${legend(pointsLegend(lines, 'best tenth'))}`;
  const tooEarly = 'Shown once ten or more results reveal a pattern.';
  return [
    panel('Parallel coordinates', parallelChart(lines, shown, metric.name), { note }),
    panel('Parameters', multiples(charts, widths[8], 3), { span: 8, note }),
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

function sampleNote(shown: readonly unknown[], all: readonly unknown[]): string {
  return shown.length < all.length ? `, ${formatCount(shown.length)} of ${formatCount(all.length)} trials` : '';
}
