import { lookUp } from '../../domain/values.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import type { TrialRow } from '../../kinds/sweep/rows.js';
import { widths } from '../charts/plot.js';
import { everyNth } from '../charts/scales.js';
import type { Row } from '../explore/rows.js';
import { html, type Content } from '../html.js';
import { empty, legend, panel } from '../parts/blocks.js';
import { multiples } from '../parts/multiples.js';
import { numberCell, numeric, sortableTable } from '../parts/table.js';
import type { Site } from '../site.js';
import { frontChart } from './charts/front.js';
import { valueCell, type Varied } from './parameters.js';
import { formatValues, titleOf, type Point } from './points.js';

const most = { dots: 400, charts: 6 };

/** The points that no other beats on every metric, among the rest. */
export function frontPanels(
  run: SweepRun,
  { ranked, rows, varied }: { ranked: readonly Point[]; rows: readonly TrialRow[]; varied: readonly Varied[] },
  site: Site,
): Content {
  const { metrics = [], repeats } = run.spec;
  if (metrics.length < 2) return undefined;
  const front = ranked.filter(({ isBest }) => isBest);
  const dominated = everyNth(
    ranked.filter(({ isBest, isPruned }) => !isBest && !isPruned),
    most.dots,
  );
  const breaking = rows.filter(
    ({ state, feasible, values = {} }) =>
      state === 'completed' && feasible === false && metrics.every(({ name }) => Number.isFinite(values[name])),
  );
  const infeasible = everyNth(breaking, most.dots).map(({ trial, values, reason }) => ({
    values,
    title: `${trial}: ${formatValues(values ?? {})}, ${reason}`,
    href: site.jobUrl(run.name, trial),
  }));
  if (front.length + infeasible.length === 0) return panel('Pareto front', empty('No trial has every metric yet.'));

  const titled = (point: Point): Point & { title: string } => ({ ...point, title: titleOf(point) });
  const pairs = metrics.flatMap((up, index) => metrics.slice(index + 1).map((across) => [up, across] as const));
  const charts = pairs.slice(0, most.charts).map(([up, across]) => ({
    caption: `${aim(up)} against ${aim(across)}`,
    chart: (width: number) =>
      frontChart(
        { front: front.map(titled), dominated: dominated.map(titled), infeasible },
        [up.name, across.name],
        pairs.length === 1,
        width,
      ),
  }));
  const keys = { front: 'accent', dominated: 'quiet', ...(infeasible.length > 0 && { 'breaks a constraint': 'bad' }) };
  const columns = [
    { name: 'Trial' },
    ...metrics.map(({ name }) => numeric(name)),
    ...varied.map(({ name, isNumeric }) => ({ name, isNumeric })),
  ];
  const row = ({ trial, href, values = {}, params }: Point): Row => [
    { text: trial, href },
    ...metrics.map(({ name }) => numberCell(values[name])),
    ...varied.map(({ name }) => valueCell(lookUp(params, name))),
  ];
  const span = pairs.length === 1 ? 6 : 12;
  const table = sortableTable({ columns, rows: front.map(row) }, { example: 'trial-0001', name: 'front' });
  return [
    panel('Pareto front', multiples(charts, widths[span], 3), { span, note: legend(keys) }),
    panel('On the front', front.length > 0 ? table : empty('No trial has kept the constraints.'), {
      span,
      note: html`No other is as good on every metric${repeats > 1 && '. Values are means of seeds'}`,
    }),
  ];
}

function aim({ name, goal }: { name: string; goal: string }): string {
  return `${name} (${goal === 'maximize' ? 'higher' : 'lower'} is better)`;
}
