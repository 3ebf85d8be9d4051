import type { EvalSpec } from '../../domain/spec/eval.js';
import { countsToShow, stateToShow, type EvalSummary, type EvaluationRow } from '../../kinds/eval/summary.js';
import type { CommonSummary } from '../../kinds/kind.js';
import type { ModelRun } from '../../kinds/models/roster.js';
import { widths } from '../charts/plot.js';
import type { Cell } from '../explore/rows.js';
import { formatCount, formatNumber, listCounts, outOf } from '../format.js';
import { html, type Content } from '../html.js';
import { lastMetric, tellingFirst, type KindPages } from '../kind.js';
import { empty, figures, legend, link, panel, type Figure } from '../parts/blocks.js';
import { metricsOf } from '../parts/job-facts.js';
import { metricColumns, metricNames } from '../parts/metric-columns.js';
import { multiples, type Multiple } from '../parts/multiples.js';
import { noModels } from '../parts/no-models.js';
import { outcomeCells, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { byModelChart } from './chart.js';

const mostMetrics = 24;

export const evalPages: KindPages<EvalSpec, EvalSummary> = {
  glance({ counts, evaluations, metric, best }) {
    const finished = evaluations.length - counts.pending - counts.running;
    const latest = lastMetric(evaluations.findLast(({ state }) => state === 'completed')?.metrics);
    return {
      share: evaluations.length > 0 ? finished / evaluations.length : undefined,
      progress: `${outOf(finished, evaluations.length)} models`,
      best: best ? `${metric?.name} ${formatNumber(best.value)} (${best.trial})` : latest && `${latest} (newest)`,
      failures: counts.failed,
    };
  },
  panels,
};

async function panels(run: ModelRun, summary: CommonSummary & EvalSummary, site: Site): Promise<Content> {
  const { metric, best } = summary;
  const evaluations = await Promise.all(
    summary.evaluations.map(async (row) =>
      row.state === 'running' ? { ...row, metrics: await metricsOf(run, row.job, site) } : row,
    ),
  );
  if (evaluations.length === 0) return panel('Models', noModels(run));
  const completed = evaluations.filter(({ state }) => state === 'completed');
  const reported = tellingFirst(
    metricNames(evaluations.filter(({ state }) => state === 'completed' || state === 'running')),
    [metric?.name],
    0,
  ).names;
  const names = reported.slice(0, mostMetrics);

  const charts = names.flatMap((name): Multiple[] => {
    const values = completed.flatMap(({ model, job, metrics: { [name]: value = NaN } }) =>
      Number.isFinite(value) ? [{ model, value, isBest: model === best?.trial, href: site.jobUrl(run.name, job) }] : [],
    );
    return values.length > 0 ? [{ caption: name, chart: (width) => byModelChart(name, values, width) }] : [];
  });
  const { columns: measured, cellsOf, withheld } = metricColumns(reported, evaluations.length, site);
  const row = ({ model, job, state, metrics, reason, lost }: EvaluationRow): Cell[] => {
    const why = reason ?? (lost && `its file is ${lost}`);
    const [badge, explanation] = outcomeCells(stateToShow(state, summary), why, () => site.logUrl(run.name, job));
    const href = state === 'pending' ? undefined : site.jobUrl(run.name, job);
    return [{ text: model, href }, badge, ...cellsOf(metrics), explanation];
  };
  const columns = [{ name: 'Model' }, { name: 'State' }, ...measured, { name: 'Reason' }];

  return [
    figures([
      ...(metric ? bestFigures(summary, site) : []),
      {
        label: 'Models evaluated',
        value: outOf(completed.length, evaluations.length),
        detail: listCounts(countsToShow(summary)),
      },
      { label: 'Newest result', value: completed.at(-1)?.model ?? '–' },
      { label: 'Metrics', value: formatCount(reported.length) },
    ]),
    panel('Metrics by model', charts.length > 0 ? multiples(charts, widths[12], 2) : empty('No model has a result.'), {
      note:
        names.length < reported.length
          ? `The first ${names.length} metrics`
          : html`Oldest model first${best && legend({ best: 'good' })}`,
    }),
    panel('Models', sortableTable({ columns, rows: evaluations.map(row), withheld }, { example: 'failed' }), {
      isMain: true,
    }),
  ];
}

function bestFigures({ name, metric, best, evaluations }: CommonSummary & EvalSummary, site: Site): Figure[] {
  const job = evaluations.find(({ model }) => model === best?.trial)?.job;
  const detail = `${metric?.goal === 'maximize' ? 'Higher' : 'Lower'} is better`;
  return [
    { label: `Best ${metric?.name}`, value: best ? formatNumber(best.value) : '–', detail },
    { label: 'Best model', value: best && job ? link(best.trial, site.jobUrl(name, job)) : '–' },
  ];
}
