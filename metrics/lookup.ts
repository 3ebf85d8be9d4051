import { loosened, matchName } from '../domain/metrics/names.js';
import { countOf, firstOf, isEcho, statOfRun, type Series } from './series.js';
import type { Run } from './strands.js';

/** What W&B's `define_metric(summary=…)` adds to a name. `best` goes by the sweep's own goal. */
const summaries: Record<string, (run: Run) => number | undefined> = {
  min: (run) => statOfRun(run).min ?? NaN,
  max: (run) => statOfRun(run).max ?? NaN,
  last: (run) => statOfRun(run).last,
  first: (run) => firstOf(run).value,
  mean: (run) => run.segments.reduce((sum, segment) => sum + segment.sum, 0) / countOf(run),
  best: ({ summary }) => summary,
};
const summaryEnding = new RegExp(`\\.(${Object.keys(summaries).join('|')})$`);

export interface Lookup {
  /** More than one if the name is ambiguous. */
  matches: Series[];
  isExact: boolean;
  /** They are summaries of the series whose names they bear. */
  isDerived?: boolean;
}

/** The series that a sweep's metric means. One that may be an echoed setting counts only if no other does. */
export function lookUp(metric: string, all: readonly Series[]): Lookup {
  const reported = matchName(
    metric,
    all.filter((series) => !isEcho(series)),
  );
  const found = reported.matches.length > 0 ? reported : matchName(metric, all);
  const summarize = summaries[summaryEnding.exec(metric)?.[1] ?? ''];
  if (found.matches.length > 0 || summarize === undefined) return found;

  const { matches, isExact } = lookUp(metric.replace(summaryEnding, ''), all);
  const derive = (series: Series): Series => ({
    ...series,
    runs: series.runs.map((run) => ({ ...run, summary: summarize(run) })),
  });
  return { matches: matches.map(derive), isExact, isDerived: true };
}

/** True of every reported name that `lookUp` could come to, whatever folder or split it proves to have. */
export function couldMean(metric: string, name: string): boolean {
  const [wanted, given] = [metric.replace(summaryEnding, ''), name].map((text) => ` ${loosened(text)} `) as [
    string,
    string,
  ];
  return ` ${loosened(metric)} `.includes(given) || given.endsWith(wanted);
}
