import { lookUp } from '../../domain/values.js';
import type { SweepRun } from '../../kinds/sweep/plan-trial.js';
import type { Trial } from '../../kinds/sweep/rules/trial.js';
import type { TrialRow } from '../../kinds/sweep/rows.js';
import { versionsOf } from '../../store/code/versions.js';
import { perRun } from '../../store/run-folder.js';
import type { Cell, Column, TableData } from '../explore/rows.js';
import { shorten } from '../format.js';
import { metricColumns } from '../parts/metric-columns.js';
import { durationCell, numberCell, numeric, outcomeCells } from '../parts/table.js';
import type { Site } from '../site.js';
import { timeOf } from './figures.js';
import { valueCell, type Varied } from './parameters.js';

export interface Trials {
  run: SweepRun;
  site: Site;
  trials: readonly Trial[];
  /** One for each of the `trials`. */
  rows: readonly TrialRow[];
  varied: readonly Varied[];
  /** The rank of each point that has a score, from 1. The whole of a Pareto front shares the first place. */
  places: ReadonlyMap<number, number>;
  /** Of every metric, the most telling first. */
  names: string[];
}

type Field = [Column, (row: TrialRow, trial: Trial) => Cell];

export function trialTable({ run, site, trials, rows, varied, places, names }: Trials): TableData {
  const { metric, metrics: goals = metric ? [metric] : [], repeats, confirm } = run.spec;
  const taken = [...goals, ...varied].map(({ name }) => name);
  const others = metricColumns(
    names.filter((name) => !taken.includes(name)),
    rows.length,
    site,
  );

  const before: Field[] = [];
  for (const [index, { name }] of goals.entries())
    before.push([
      { ...numeric(name), role: 'metric' },
      ({ value, values }) => numberCell(index === 0 ? value : values?.[name]),
    ]);
  for (const { name, scale, isNumeric } of varied)
    before.push([{ name, scale, isNumeric, role: 'parameter' }, ({ params }) => valueCell(lookUp(params, name))]);
  if (repeats > 1 || confirm) before.push([numeric('Seed'), ({ seed }) => numberCell(seed)]);

  const after: Field[] = [];
  const hidden = (name: string, role?: Column['role']): Column => ({ ...numeric(name), role, isHidden: true });
  if (metric) after.push([hidden('Place', 'place'), (_, { point }) => places.get(point) ?? '']);
  if (metric) after.push([hidden('Best at'), ({ step }) => numberCell(step)]);
  if (repeats > 1 || confirm) after.push([hidden('Point', 'point'), (_, { point }) => point]);
  if (versionsOf(run).length > 1) after.push([{ name: 'Code' }, (_, trial) => codeOf(run, trial)]);
  if (rows.some(({ gpuHours }) => gpuHours > 0)) after.push([hidden('GPU hours'), ({ gpuHours }) => gpuHours]);
  after.push([numeric('Time'), (row) => durationCell(timeOf(row))]);

  const [first, last] = [before, after].map((fields) => fields.map(([column]) => column)) as [Column[], Column[]];
  return {
    columns: [{ name: 'Trial' }, { name: 'State' }, ...first, ...others.columns, ...last, { name: 'Reason' }],
    rows: rows.map((row, index) => {
      const { trial, state, metrics, reason } = row;
      const cells = (fields: Field[]): Cell[] => fields.map(([, cellOf]) => cellOf(row, trials[index] as Trial));
      const [badge, why] = outcomeCells(state, reason && shorten(reason, 200), () => site.logUrl(run.name, trial));
      const name = { text: trial, href: site.jobUrl(run.name, trial), remark: row.confirms ? 'confirms' : undefined };
      return [name, badge, ...cells(before), ...others.cellsOf(metrics), ...cells(after), why];
    }),
    withheld: others.withheld,
    hasTicks: true,
  };
}

const knownCode = perRun(() => new WeakMap<object, string>());

/** It is read from an attempt's script, once for each result. */
function codeOf(run: SweepRun, { key, result }: Trial): string {
  const known = result && knownCode(run).get(result);
  if (known !== undefined) return known;
  const text =
    run
      .attempts(run.jobKeys(key).at(-1) ?? key)
      .at(-1)
      ?.note('code')?.id ?? '';
  if (result) knownCode(run).set(result, text);
  return text;
}
