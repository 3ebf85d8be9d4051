import { lookUp } from '../../domain/values.js';
import type { TrialRow } from '../../kinds/sweep/summary.js';
import { formatValue, shorten } from '../format.js';
import type { Html } from '../html.js';
import { empty } from '../parts/blocks.js';
import type { Cell, Column } from '../parts/table-data.js';
import { durationCell, exactCell, metricCell, numberCell, numeric, sortableTable } from '../parts/table.js';
import { timeOf } from './figures.js';
import type { Varied } from './parameters.js';

const mostOtherMetrics = 6;

export interface TrialTable {
  rows: readonly TrialRow[];
  varied: readonly Varied[];
  metric?: string;
  urlOf: (key: string) => string | undefined;
}

export function trialTable({ rows, varied, metric, urlOf }: TrialTable): Html {
  if (rows.length === 0) return empty('No trial has been drawn.');
  const taken = [metric, ...varied.map(({ name }) => name)];
  const reported = new Set(rows.slice(0, 200).flatMap(({ metrics }) => Object.keys(metrics)));
  const others = [...reported].filter((name) => !taken.includes(name)).slice(0, mostOtherMetrics);

  const columns: [Column, (row: TrialRow) => Cell][] = [
    [{ name: 'Trial' }, ({ trial }) => ({ text: trial, href: urlOf(trial) })],
    [{ name: 'State' }, ({ state }) => ({ text: state, isState: true })],
  ];
  if (metric !== undefined) columns.push([numeric(metric), ({ value }) => exactCell(value)]);
  for (const { name } of varied) columns.push([numeric(name), (row) => valueCell(row, name)]);
  if (rows[0]?.seed !== undefined) columns.push([numeric('Seed'), ({ seed }) => numberCell(seed)]);
  for (const name of others) columns.push([numeric(name), ({ metrics }) => metricCell(metrics, name)]);
  columns.push([numeric('Time'), (row) => durationCell(timeOf(row))]);
  columns.push([{ name: 'Reason' }, ({ reason }) => shorten(reason ?? '', 200)]);

  return sortableTable(
    columns.map(([column]) => column),
    rows.map((row) => columns.map(([, cellOf]) => cellOf(row))),
    `completed ${metric ?? 'time'}<0.5`,
  );
}

function valueCell({ params }: TrialRow, name: string): Cell {
  const value = lookUp(params, name);
  return value === undefined ? '' : shorten(formatValue(value), 200);
}
