import { basename } from 'node:path';
import { byName } from './measure.js';
import type { Reported } from './reader.js';
import type { Run } from './strands.js';

export interface HistoryRow {
  name: string;
  step: number | null;
  value: number;
  /** A library, a file's name or `log`, and the number of the run if there were several. */
  source: string;
}

/** Every report, series by series, from a reader that was asked to keep them. */
export function* historyOf(reported: Reported, metric?: string): Generator<HistoryRow> {
  const listed = new Set(reported.series);
  for (const [name, series] of byName(reported, metric)) {
    if (!listed.has(series)) continue;
    const { runs, sideRuns } = series;
    for (const [index, run] of runs.entries()) yield* reportsOf(run, name, runs.length > 1 ? ` run ${index + 1}` : '');
    for (const [index, run] of sideRuns.entries()) yield* reportsOf(run, `run-${index + 1}/${name}`, '');
  }
}

function* reportsOf({ segments }: Run, name: string, suffix: string): Generator<HistoryRow> {
  for (const { origin, values, steps } of segments) {
    const source = (origin.kind === 'file' ? basename(origin.file) : origin.kind) + suffix;
    const stepAt = steps?.numbers;
    for (const [index, value] of values?.numbers.entries() ?? []) {
      const step = stepAt?.[index] ?? NaN;
      yield { name, step: Number.isNaN(step) ? null : step, value, source };
    }
  }
}
