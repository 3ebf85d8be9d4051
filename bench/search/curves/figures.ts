import { groupBy } from '../../../domain/collections.js';
import { mean, variance } from '../../../domain/math/statistics.js';
import type { Task } from './task.js';

/** One number for each column, such as each budget. */
export interface Figures {
  mean: number[];
  /** The standard error over seeds, with the tasks held fixed. */
  error: number[];
  families: Map<string, number[]>;
}

/** The mean over seeds, then over a family's tasks, then over families. */
export function measure(tasks: readonly Task[], seeds: number, run: (task: Task, repeat: number) => number[]): Figures {
  const repeats = Array.from({ length: seeds }, (_, repeat) => repeat);
  const families = groupBy(tasks, ({ table }) => table.family).map((members) => ({
    name: members[0]!.table.family,
    bySeed: repeats.map((repeat) => columns(members.map((task) => run(task, repeat))).map(mean)),
  }));
  const overall = columns(repeats.map((repeat) => columns(families.map(({ bySeed }) => bySeed[repeat]!)).map(mean)));
  return {
    mean: overall.map(mean),
    error: overall.map((figures) => Math.sqrt(variance(figures) / (seeds - 1))),
    families: new Map(families.map(({ name, bySeed }) => [name, columns(bySeed).map(mean)])),
  };
}

/** Each task has seeds of its own, since related tasks may list the same settings. */
export function seedOf(tasks: readonly Task[], task: Task, repeat: number): number {
  return 1000 * tasks.indexOf(task) + repeat;
}

/** The means by their columns' labels, as `--json` prints them. */
export function labelled(labels: readonly number[], { mean }: Figures): Record<string, number> {
  return Object.fromEntries(mean.map((figure, column) => [String(labels[column]), Number(figure.toFixed(4))]));
}

function columns(rows: readonly number[][]): number[][] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]!));
}
