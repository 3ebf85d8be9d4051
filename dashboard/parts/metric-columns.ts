import type { Cell, Column } from '../explore/rows.js';
import type { Site } from '../site.js';
import { numberCell } from './table.js';

const mostShown = 6;
/** Ten thousand trials may each have two thousand metrics. */
const mostCells = 100_000;

export interface MetricColumns {
  columns: Column[];
  cellsOf: (metrics: Record<string, number>) => Cell[];
  withheld: string[];
}

/** A column for every name. The first few are shown, and the reader can choose the others. */
export function metricColumns(names: readonly string[], rows: number, { view }: Site): MetricColumns {
  const choices = [...(view?.values() ?? [])].join('\n').toLowerCase();
  const isSent = (name: string, index: number): boolean =>
    index < Math.max(mostShown, mostCells / rows) || choices.includes(name.toLowerCase());
  const sent = names.filter(isSent);
  return {
    columns: sent.map((name, index) => ({ name, isNumeric: true, role: 'metric', isHidden: index >= mostShown })),
    cellsOf: (metrics) => sent.map((name) => numberCell(Object.hasOwn(metrics, name) ? metrics[name] : undefined)),
    withheld: view ? names.filter((name, index) => !isSent(name, index)) : [],
  };
}

export function metricNames(rows: readonly { metrics: Record<string, number> }[]): string[] {
  const names = new Set<string>();
  for (const { metrics } of rows) for (const name in metrics) names.add(name);
  return [...names];
}
