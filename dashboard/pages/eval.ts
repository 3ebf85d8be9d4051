import type { EvalSummary, EvaluationRow } from '../../store/summary/eval.js';
import { byModelChart } from '../charts/by-model.js';
import { formatCount, listCounts, outOf } from '../format.js';
import { html, type Content } from '../html.js';
import { empty, figures, panel } from '../parts/blocks.js';
import { metricCell, numeric, sortableTable } from '../parts/table.js';
import type { Cell } from '../parts/table-data.js';
import type { Site } from '../site.js';

const mostMetrics = 24;

export function evalPanels({ name: run, counts, evaluations }: EvalSummary & { name: string }, site: Site): Content {
  const completed = evaluations.filter(({ state }) => state === 'completed');
  const reported = [...new Set(completed.flatMap(({ metrics }) => Object.keys(metrics)))];
  const names = reported.slice(0, mostMetrics);

  const figure = (name: string): Content => {
    const values = completed.flatMap(({ model, job, metrics: { [name]: value = NaN } }) =>
      Number.isFinite(value) ? [{ model, value, href: site.jobUrl(run, job) }] : [],
    );
    return (
      values.length > 0 &&
      html`<figure>
        <figcaption>${name}</figcaption>
        ${byModelChart(name, values)}
      </figure>`
    );
  };
  const row = ({ model, job, state, metrics, reason, lost }: EvaluationRow): Cell[] => [
    { text: model, href: state === 'pending' ? undefined : site.jobUrl(run, job) },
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
    panel(
      'Metrics by model',
      names.length > 0
        ? html`<div class="multiples wide">${names.map(figure)}</div>`
        : empty('No model has a result yet.'),
      { note: names.length < reported.length ? `The first ${names.length} metrics` : 'Oldest model first' },
    ),
    panel(
      'Models',
      evaluations.length > 0
        ? sortableTable(columns, evaluations.map(row), 'failed')
        : empty('No model has been found yet.'),
    ),
  ];
}
