import { UserError } from '../../../domain/errors.js';
import { goalByName } from '../../../domain/metrics/goal.js';
import { matchName } from '../../../domain/metrics/names.js';
import type { SourceSpec } from '../../../domain/spec/learn-from.js';
import type { Metric } from '../../../domain/spec/sweep.js';
import { didYouMean } from '../../../domain/text.js';
import type { SourceReport } from './frozen.js';
import type { ResultTable } from './table.js';

/** The table's result that has this name, however it is spelt. */
export function resultNamed({ results }: ResultTable, wanted: string): string | undefined {
  const { matches, isExact } = matchName(
    wanted,
    results.map((name) => ({ name })),
  );
  return isExact && matches.length === 1 ? matches[0]?.name : undefined;
}

/** Which of a source's results to learn from. */
export function chooseMetric(table: ResultTable, source: SourceSpec, metric: Metric): SourceReport['metric'] {
  const same = resultNamed(table, metric.name);
  const name =
    source.metric === undefined ? (same ?? table.score?.name ?? onlyMetric(table)) : resultNamed(table, source.metric);
  if (name === undefined) throw new UserError(noMetric(table, source, metric));
  const own = (name === table.score?.name ? table.score.goal : undefined) ?? goalByName(twinOf(table, name) ?? name);
  const goal = source.goal ?? (name === same ? undefined : own);
  return goal ? { name, goal } : { name, goal: metric.goal, sameAs: metric.name };
}

function onlyMetric({ results }: ResultTable): string | undefined {
  const [name, rival] = results.filter(goalByName);
  return rival === undefined ? name : undefined;
}

/** Our export has the score twice: as `value`, and under the name that tells its goal. */
function twinOf({ results, rows }: ResultTable, name: string): string | undefined {
  const scored = rows.filter((row) => row.state === 'completed' && Number.isFinite(row.result(name)));
  const isTwin = (other: string): boolean => scored.every((row) => row.result(other) === row.result(name));
  return name === 'value' ? results.find((other) => other !== name && isTwin(other)) : undefined;
}

function noMetric({ results }: ResultTable, { from, metric: wanted }: SourceSpec, metric: Metric): string {
  if (results.length === 0) return 'has no results yet. Choose a source that has some.';
  const shown = results.slice(0, 30);
  if (wanted !== undefined) return `has no result named ${wanted}. ${didYouMean(wanted, shown)}`;
  const example = `{from: ${from}, metric: NAME, goal: ${metric.goal}}`;
  return `has no ${metric.name}, but has ${shown.join(', ')}. Say which to learn from, as in ${example}.`;
}
