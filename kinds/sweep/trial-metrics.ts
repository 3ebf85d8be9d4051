import type { Metric } from '../../domain/spec/sweep.js';
import type { Params } from '../../domain/values.js';
import type { ReadOptions } from '../../metrics/file-reader.js';
import { JobMetrics } from '../../metrics/job-metrics.js';
import { lookUp } from '../../metrics/lookup.js';
import { ambiguityOf, measure, statsOf } from '../../metrics/measure.js';
import type { Reported } from '../../metrics/reader.js';
import { curveOf, isEcho } from '../../metrics/series.js';
import type { SweepRun } from './plan-trial.js';
import { stageKey } from './rules/stage-keys.js';
import { measuresOf, type TrialMeasures } from './rules/stage-metrics.js';

/** One stage's reports of the sweep's metric. */
export interface StageCurve {
  /** Curves are alike, and can be compared, only if this is the same. */
  basis: string;
  values: Float64Array;
  isExact: boolean;
}

/** Follows what one trial reports, as it runs or after. The items of a fan-out have no one curve, and are left out. */
export class TrialMetrics {
  private readonly stages: { key: string; metrics: JobMetrics }[];
  private readonly metric?: string;

  constructor(
    private readonly run: SweepRun,
    trial: string,
    options: Pick<ReadOptions, 'curve'> = {},
  ) {
    this.metric = run.spec.metric?.name;
    this.stages = run.spec.stages.flatMap((stage) =>
      stage.forEach === undefined
        ? { key: stageKey(trial, stage), metrics: new JobMetrics(stage.job, { ...options, metric: this.metric }) }
        : [],
    );
  }

  /** As its result would have them, if it ended now. */
  async measures(params: Params): Promise<TrialMeasures> {
    const { metric } = this.run.spec;
    const stages = await Promise.all((await this.read()).map((reported) => measure(reported, metric)));
    return measuresOf(stages, this.run.spec, params);
  }

  /** The last value of everything, and the curves of the stages that have reported the metric, in order. */
  async progress(): Promise<{ metrics: Record<string, number>; curves: StageCurve[] }> {
    const stages = await this.read();
    const curves = stages.flatMap((reported, stage): StageCurve[] => {
      const { matches: [series, rival] = [], isExact = false } = this.metric
        ? lookUp(this.metric, reported.series)
        : {};
      if (series === undefined || rival !== undefined || isEcho(series)) return [];
      const { kind, split, isSide } = series.runs[0]?.segments[0]?.origin ?? {};
      return [{ basis: [stage, kind, split, isSide, series.tag].join(), values: curveOf(series), isExact }];
    });
    const measured = stages.map((reported) => ({ metrics: statsOf(reported, this.metric) }));
    return { metrics: measuresOf(measured, {}).metrics, curves };
  }

  /** Why the metric cannot be scored, if it could mean several of the last stage's series and no stage has its very name. */
  async ambiguity(metric: Metric): Promise<string | undefined> {
    const stages = await this.read();
    const last = stages.pop();
    const isNamedEarlier = stages.some(({ series }) => lookUp(metric.name, series).isExact);
    return last && !isNamedEarlier ? ambiguityOf(last, metric) : undefined;
  }

  private async read(): Promise<Reported[]> {
    const stages = [];
    for (const { key, metrics } of this.stages) {
      const attempts = this.run.attempts(key);
      stages.push(await metrics.read(attempts, attempts.at(-1)?.hasExitRecord() ?? false));
    }
    return stages;
  }
}
