import { loosened } from '../../../domain/metrics/names.js';
import { plural } from '../../../domain/text.js';
import type { SweepRun } from '../plan-trial.js';
import { goalOf, isStandIn, reportOf, type Remark, type SourceReport } from './frozen.js';

/** For `status` and a dry run. */
export function describeSources(run: SweepRun): { sources?: SourceReport[]; notes: string[]; warnings: string[] } {
  const { learnFrom, metric } = run.spec;
  const [sources, notes, warnings] = [[] as SourceReport[], [] as string[], [] as string[]];
  for (const entry of learnFrom ?? []) {
    const report = reportOf(run, entry);
    if (report === undefined) {
      if (!isStandIn(entry))
        warnings.push(
          `The copy of ${entry.from} in ${run.path('learn-from')} is missing or damaged, so nothing is learnt from it.`,
        );
      continue;
    }
    const { from, unit, rows, used, unused, caveats, lacks } = report;
    const goal = goalOf(report, metric);
    const isGuess =
      report.metric.sameAs !== undefined && loosened(report.metric.name) !== loosened(report.metric.sameAs);
    const list = (remarks: Remark[]): string => remarks.map((remark) => describeRemark(remark, unit)).join('; ');
    sources.push({ ...report, metric: { ...report.metric, goal } });
    notes.push(
      [
        `It learns from ${plural(used, unit)} of ${from}, by their ${report.metric.name}, where ${goal === 'maximize' ? 'higher' : 'lower'} is taken to be better.`,
        ...(isGuess
          ? [`If it is not, write {from: ${from}, goal: ${goal === 'maximize' ? 'minimize' : 'maximize'}}.`]
          : []),
        ...(lacks.length > 0
          ? [`They have no ${lacks.slice(0, 8).join(', ')}${lacks.length > 8 ? ', ...' : ''}.`]
          : []),
        ...(caveats.length > 0 ? [`Among them: ${list(caveats)}.`] : []),
      ].join(' '),
    );
    if (used < rows)
      warnings.push(`learn_from cannot use ${rows - used} of the ${plural(rows, unit)} in ${from}: ${list(unused)}.`);
  }
  return { sources: learnFrom && sources, notes, warnings };
}

/** Such as `2 that failed (rows 4, 9)`. */
export function describeRemark({ reason, count, first }: Remark, unit: string): string {
  return `${count} ${reason} (${unit}${count > 1 ? 's' : ''} ${first.join(', ')}${count > first.length ? ', ...' : ''})`;
}
