import { loosened } from '../domain/metrics/names.js';
import { distinctWarnings, scoreOf, type Measured, type Scoring, type Stats } from '../domain/metrics/stats.js';
import { atBest } from './at-best.js';
import { couldMean, lookUp } from './lookup.js';
import type { Reported } from './reader.js';
import { isEcho, statOf, type Series } from './series.js';

type Metric = Scoring & { name: string };

const mostRivalsNamed = 6;

export function warningsOf({ notes }: Reported): string[] {
  return distinctWarnings([{ warnings: notes.flatMap(({ warning }) => warning ?? []) }]);
}

/** Every series by name. The one that `metric` means goes by that name, however the script spelt it. */
export function byName({ series }: Reported, metric?: string): Map<string, Series> {
  const { matches: [scored, rival] = [], isDerived } = metric === undefined ? {} : lookUp(metric, series);
  if (metric === undefined || scored === undefined || rival) return new Map(series.map((one) => [one.name, one]));
  const others = series.filter(({ name }) => name !== metric || name === scored.name);
  const named = others.map((one): [string, Series] => [one === scored ? metric : one.name, one]);
  return new Map(isDerived ? [...named, [metric, scored]] : named);
}

export function statsOf(reported: Reported, metric?: string): Stats {
  return Object.fromEntries([...byName(reported, metric)].map(([name, series]) => [name, statOf(series)]));
}

/** Why `metric` cannot be scored, if it could mean several series. */
export function ambiguityOf({ series }: Reported, metric: Metric): string | undefined {
  const { matches } = lookUp(metric.name, series);
  if (matches.length < 2) return undefined;
  const rivals = matches.slice(0, mostRivalsNamed).map((one) => `${one.name} (${scoreOf(statOf(one), metric)})`);
  const more = matches.length > mostRivalsNamed ? ` or ${matches.length - mostRivalsNamed} more` : '';
  return `${metric.name} could be ${rivals.join(' or ')}${more}. Set metric.name to the one that you mean`;
}

/** What is kept of a job's reports: each metric in brief and, in a sweep, what its own metric came to. */
export async function measure(reported: Reported, metric?: Metric): Promise<Measured> {
  const warnings = warningsOf(reported);
  const measured = { metrics: statsOf(reported, metric?.name), warnings: warnings.length > 0 ? warnings : undefined };
  if (metric === undefined) return measured;

  const ambiguity = ambiguityOf(reported, metric);
  const { matches, isExact } = lookUp(metric.name, reported.series);
  const [scored] = matches;
  if (ambiguity !== undefined) return { ...measured, reading: { isExact, ambiguity } };
  const flaw = reported.notes.find(({ spoils }) => spoils !== undefined && couldMean(metric.name, spoils))?.warning;
  if (flaw !== undefined) return { ...measured, reading: { isExact: true, flaw } };
  if (scored === undefined) return measured;

  const { step, values } = await atBest(reported, scored, metric);
  const held = [...byName(reported, metric.name)].flatMap(([name, series]): [string, number][] =>
    values.has(series) ? [[name, values.get(series) as number]] : [],
  );
  const remarks = remarksOn(scored, metric.name, isExact, reported.series);
  const reading = { isExact, step, atBest: Object.fromEntries(held) };
  return { ...measured, reading: remarks.length > 0 ? { ...reading, warnings: remarks } : reading };
}

/** How the metric was read, where the user might think otherwise. */
function remarksOn(series: Series, metric: string, isExact: boolean, all: readonly Series[]): string[] {
  const heldOut = all.find(
    ({ name }) => loosened(/^(?:val|test|eval|dev)\w* (.+)/i.exec(name)?.[1] ?? '') === loosened(metric),
  );
  return [
    !isExact && `${metric} is read from ${series.name}, the only series whose name ends so.`,
    isExact &&
      heldOut &&
      series.kind === 'log' &&
      `${metric} is not read from ${heldOut.name}. Set metric.name to that if you mean it.`,
    series.runs.length > 1 && `${metric} is the mean of ${series.runs.length} runs within a trial.`,
    isEcho(series) && `${metric} is reported only beside the script's settings, and may be one of them.`,
  ].filter((remark) => typeof remark === 'string');
}
