import type { Value } from '../domain/values.js';

export type Cells = [column: string, value: Value | undefined][];

/** For people to read. A mean may have its standard deviation with it. */
export type PrintedCells = [column: string, value: Value | undefined, sd?: number][];

/** What `export` prints: `data` as JSON, or `rows` as CSV. */
export interface Table {
  data: unknown;
  rows: Cells[];
  firstColumns: string[];
  /** For Markdown and LaTeX, where they differ from `rows`. */
  printed?: PrintedCells[];
}

/** Columns have the bare names that users know, unless that is taken. */
export function columnsOf(group: string, cells: Cells, taken: readonly string[]): Cells {
  return cells.map(([name, cell]) => [taken.includes(name) ? `${group}.${name}` : name, cell]);
}
