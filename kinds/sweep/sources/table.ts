import type { Metric } from '../../../domain/spec/sweep.js';
import type { Value } from '../../../domain/values.js';

/** Earlier results in one form, whatever they came from. */
export interface ResultTable {
  /** What it calls a row. */
  unit: 'row' | 'trial';
  /** The names of the sweep's parameters that it has. */
  params: string[];
  /** The names of everything else that has numbers. */
  results: string[];
  /** The result that it was scored by, if it says. */
  score?: { name: string; goal?: Metric['goal'] };
  rows: ResultRow[];
}

export interface ResultRow {
  /** A trial's number, or a row's as a spreadsheet shows it. */
  number: number;
  state: 'completed' | 'pruned' | 'failed' | 'unfinished';
  /** By the names of the sweep's parameters. */
  params: Map<string, Value>;
  /** Undefined if there is none. Text says why it cannot be read. */
  result(name: string, goal?: Metric['goal']): number | string | undefined;
  /** The losses that the table's `score` went through. */
  curve?: number[];
  /** Why the row cannot be read, to follow "with". */
  fault?: string;
}
