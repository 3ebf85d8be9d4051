import type { Importance } from '../../domain/search/importance.js';
import type { CommonSummary } from '../../kinds/kind.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import { rankingOf } from '../../kinds/sweep/rules/ranking.js';
import { trialRows } from '../../kinds/sweep/rows.js';
import { importanceOf, type SweepSummary } from '../../kinds/sweep/summary.js';
import { readTrials } from '../../kinds/sweep/trials.js';
import { perRun } from '../../store/run-folder.js';
import { widths } from '../charts/plot.js';
import { formatCount } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import { tellingFirst } from '../kind.js';
import { empty, legend, panel } from '../parts/blocks.js';
import { metricNames } from '../parts/metric-columns.js';
import { multiples } from '../parts/multiples.js';
import { runClock } from '../run-clock.js';
import type { Site } from '../site.js';
import { bestSoFarChart, pointsLegend } from './charts/best-so-far.js';
import { importanceChart, parameterChart } from './charts/parameters.js';
import { explorerPanels } from './explorer.js';
import { sweepFigures } from './figures.js';
import { frontPanels } from './front.js';
import { coordinateOf, variedParameters, type Varied } from './parameters.js';
import { rankedPoints, records, samplePoints, type Goal, type Point } from './points.js';
import { withProgress } from './progress.js';
import { timelinePanel } from './timeline.js';

const most = { dots: 600, smallDots: 250, parameters: 12, shares: 6, charted: 2 };

export async function sweepPanels(run: SweepRun, summary: CommonSummary & SweepSummary, site: Site): Promise<Content> {
  const ranking = rankingOf(run.spec);
  const metric = summary.metric && { ...summary.metric, ...ranking };
  const goals = (summary.metrics ?? (metric ? [metric] : [])).map(({ name }) => name);
  const rows = await withProgress(run, trialRows(run, summary.jobs), site);
  const [trials, varied] = [readTrials(run), variedParameters(run.spec.search.parameters)];
  const urlOf = (key: string): string | undefined => site.jobUrl(run.name, key);
  const ranked = metric ? rankedPoints(trials, metric, urlOf) : [];
  const places = new Map(
    ranked.flatMap(({ point, isPruned, isBest }, index) => (isPruned ? [] : [[point, isBest ? 1 : index + 1]])),
  );

  const hasEffects = varied.length > 0 && ranked.length > 0;
  const importance = hasEffects ? (summary.importance ?? importanceSoFar(run, ranked.length)) : [];
  const parameters = [...new Set([...importance, ...varied].map(({ name }) => name))];
  const { names, first } = tellingFirst(metricNames(rows), goals, most.charted);
  const axes = { parameters, first: metric ? goals : first };
  return [
    sweepFigures(summary, rows, varied, urlOf),
    frontPanels(run, { ranked, rows, varied }, site),
    metric && bestSoFarPanel(run, metric, ranked, hasEffects ? 8 : 12),
    hasEffects && importancePanel(importance),
    await explorerPanels({ run, site, trials, rows, varied, places, names }, axes, first),
    metric && hasEffects && parametersPanel(metric, ranked, varied, parameters.slice(0, most.parameters)),
    timelinePanel(run, rows, summary.amendments, site),
  ];
}

function bestSoFarPanel(run: SweepRun, metric: Goal, ranked: readonly Point[], span: 8 | 12): Html {
  const dots = samplePoints(ranked, most.dots);
  const chart = dots.length > 0 && bestSoFarChart(dots, records(ranked, metric), runClock(run), widths[span]);
  return panel('Best so far', chart || empty(`No trial has finished with a value of ${metric.name}.`), {
    span,
    note: html`${metric.name} over time${sampleNote(dots, ranked)}${legend(pointsLegend(dots, 'record'))}`,
  });
}

function importancePanel(importance: readonly Importance[]): Html {
  const tooEarly = empty('Shown once ten or more results reveal a pattern.');
  return panel('Importance', importance.length > 0 ? importanceChart(importance.slice(0, most.shares)) : tooEarly, {
    span: 4,
    note: `Share of the effect${importance.length > most.shares ? `, the top ${most.shares}` : ''}`,
  });
}

function parametersPanel(metric: Goal, ranked: Point[], varied: readonly Varied[], weighty: readonly string[]): Html {
  const [shown, dots] = [varied.filter(({ name }) => weighty.includes(name)), samplePoints(ranked, most.smallDots)];
  const charts = shown
    .filter((parameter) => dots.some(({ params }) => coordinateOf(parameter, params) !== undefined))
    .map((parameter) => ({
      caption: parameter.name,
      chart: (width: number) => parameterChart(dots, parameter, width),
    }));
  const omitted = shown.length < varied.length && `, ${shown.length} of ${varied.length} parameters`;
  return panel('Parameters', multiples(charts, widths[12], 3), {
    note: html`${metric.name}${sampleNote(dots, ranked)}${omitted}${legend(pointsLegend(dots, 'best tenth'))}`,
  });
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
