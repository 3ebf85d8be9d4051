import type { EvalSpec } from '../../domain/spec/eval.js';
import type { EvalSummary, EvaluationRow } from '../../kinds/eval/summary.js';
import type { ModelRun } from '../../kinds/models/roster.js';
import { widths } from '../charts/plot.js';
import { formatCount, listCounts, outOf } from '../format.js';
import type { Content } from '../html.js';
import { lastMetric, type KindPages } from '../kind.js';
import { empty, figures, panel } from '../parts/blocks.js';
import { multiples, type Multiple } from '../parts/multiples.js';
import { noModels } from '../parts/no-models.js';
import type { Cell } from '../parts/table-data.js';
import { metricCell, numeric, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { byModelChart } from './chart.js';

const mostMetrics = 24;

export const evalPages: KindPages<EvalSpec, EvalSummary> = {
  glance({ counts, evaluations }) {
    const finished = evaluations.length - counts.pending - counts.running;
    const latest = lastMetric(evaluations.findLast(({ state }) => state === 'completed')?.metrics);
    return {
      share: evaluations.length > 0 ? finished / evaluations.length : undefined,
      progress: `${outOf(finished, evaluations.length)} models`,
      best: latest && `${latest} (newest)`,
    };
  },
  panels,
};

function panels(run: ModelRun, { counts, evaluations }: EvalSummary, site: Site): Content {
  if (evaluations.length === 0) return panel('Models', noModels(run));
  const completed = evaluations.filter(({ state }) => state === 'completed');
  const reported = [...new Set(completed.flatMap(({ metrics }) => Object.keys(metrics)))];
  const names = reported.slice(0, mostMetrics);

  const charts = names.flatMap((name): Multiple[] => {
    const values = completed.flatMap(({ model, job, metrics: { [name]: value = NaN } }) =>
      Number.isFinite(value) ? [{ model, value, href: site.jobUrl(run.name, job) }] : [],
    );
    return values.length > 0 ? [{ caption: name, chart: (width) => byModelChart(name, values, width) }] : [];
  });
  const row = ({ model, job, state, metrics, reason, lost }: EvaluationRow): Cell[] => [
    { text: model, href: state === 'pending' ? undefined : site.jobUrl(run.name, job) },
    { text: state, isState: true },
    ...names.map((name) => metricCell(metrics, name)),
    reason ?? (lost === undefined ? '' : `its file is ${lost}`),
  ];
  const columns = [{ name: 'Model' }, { name: 'State' }, ...names.map(numeric), { name: 'Reason' }];

  return [
    figures([
      { label: 'Models evaluated', value: outOf(completed.length, evaluations.length), detail: listCounts(counts) },
      { label: 'Newest result', value: completed.at(-1)?.model ?? '–' },
      { label: 'Metrics', value: formatCount(reported.length) },
    ]),
    panel('Metrics by model', charts.length > 0 ? multiples(charts, widths[12], 2) : empty('No model has a result.'), {
      note: names.length < reported.length ? `The first ${names.length} metrics` : 'Oldest model first',
    }),
    panel('Models', sortableTable(columns, evaluations.map(row), 'failed')),
  ];
}
