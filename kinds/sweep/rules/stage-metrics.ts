import { mean } from '../../../domain/math/statistics.js';
import {
  distinctWarnings,
  lastValues,
  meanByName,
  meanStat,
  scoreOf,
  type Measured,
  type Reading,
} from '../../../domain/metrics/stats.js';
import type { Metric, Objectives } from '../../../domain/spec/objectives.js';
import type { Params } from '../../../domain/values.js';
import { judge, type Gap } from './objectives.js';
import type { TrialResult } from './trial.js';

export type TrialMeasures = Pick<
  TrialResult,
  'value' | 'values' | 'violations' | 'stat' | 'metrics' | 'step' | 'atBest' | 'warnings'
>;

/** The items of a fan-out count as one job that reported their means. */
export function meanOfItems(items: readonly Measured[]): Measured {
  const readings = items.flatMap(({ reading }) => reading ?? []);
  const reading = readings.find(({ ambiguity, flaw }) => ambiguity ?? flaw) ?? {
    isExact: readings.every(({ isExact }) => isExact),
    warnings: distinctWarnings(readings),
    atBest: meanByName(
      readings.map(({ atBest = {} }) => atBest),
      mean,
    ),
  };
  return {
    metrics: meanByName(
      items.map(({ metrics }) => metrics),
      meanStat,
    ),
    reading: readings.length > 0 ? reading : undefined,
    warnings: distinctWarnings(items),
  };
}

/** The last stage that reports the metric by its very name or, if none does, the last that reports one that ends so. */
export function scoringStage<T extends Measured>(stages: readonly T[], metric: string): T | undefined {
  const reporting = stages.filter(({ metrics, reading }) => reading !== undefined || Object.hasOwn(metrics, metric));
  return reporting.findLast(({ reading }) => reading?.isExact !== false) ?? reporting.at(-1);
}

/** What a trial's stages, in order, have reported between them, and what that comes to by the sweep's objectives. */
export function measuresOf(
  stages: readonly Measured[],
  objectives: Objectives,
  params: Params = {},
): TrialMeasures & { gap?: Gap } {
  const { metric, metrics, constraints } = objectives;
  const { reading, ...measures } = scoreStages(stages, metric);
  if (metric === undefined) return measures;
  const { value, stat, atBest } = measures;
  if (value === undefined || stat === undefined)
    return { ...measures, gap: { ambiguity: reading?.ambiguity, flaw: reading?.flaw, missing: metric.name } };
  if (!metrics && !constraints) return measures;

  // What a later stage reports again is no longer what it was at the scoring step.
  const later = stages.slice(stages.indexOf(scoringStage(stages, metric.name) as Measured) + 1);
  const reports = {
    stats: { ...Object.fromEntries(stages.flatMap((stage) => Object.entries(stage.metrics))), [metric.name]: stat },
    atBest: { ...atBest, ...scoreStages(later, undefined).metrics, [metric.name]: value },
  };
  const judgement = judge(reports, params, objectives);
  const warnings = distinctWarnings([measures, judgement]);
  return { ...measures, ...judgement, warnings: warnings.length > 0 ? warnings : undefined };
}

function scoreStages(stages: readonly Measured[], metric: Metric | undefined): TrialMeasures & { reading?: Reading } {
  const metrics = Object.fromEntries(stages.flatMap((stage) => Object.entries(lastValues(stage.metrics))));
  const scoring = metric && scoringStage(stages, metric.name);
  const { reading } = scoring ?? {};
  const warnings = distinctWarnings([reading, ...stages]);
  const common = { metrics, reading, warnings: warnings.length > 0 ? warnings : undefined };
  if (!metric || !scoring || reading?.flaw !== undefined || !Object.hasOwn(scoring.metrics, metric.name)) return common;

  const stat = scoring.metrics[metric.name] as NonNullable<TrialResult['stat']>;
  const value = scoreOf(stat, metric);
  // Another stage has no step in common with this one, so its last values are what it came to.
  const others = Object.entries(metrics).filter(([name]) => !Object.hasOwn(scoring.metrics, name));
  const atBest = reading && { ...Object.fromEntries(others), ...reading.atBest, [metric.name]: value };
  return { ...common, metrics: { ...metrics, [metric.name]: stat.last }, value, stat, step: reading?.step, atBest };
}
