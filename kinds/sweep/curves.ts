import pLimit from 'p-limit';
import type { Metric } from '../../domain/spec/sweep.js';
import { perRun } from '../../store/run-folder.js';
import type { SweepRun } from './plan-trial.js';
import { curvesForSampler } from './rules/sampler-curves.js';
import { lossOf, type Trial } from './rules/trial.js';
import { TrialMetrics, type StageCurve } from './trial-metrics.js';

/** Every trial's curves, as losses. A finished trial's are read once. */
class Curves {
  /** A reader may be moved on by only one caller at a time. */
  readonly serial = pLimit(1);
  private readonly known = new Map<string, { round: number; curves: StageCurve[]; following?: TrialMetrics }>();

  constructor(private readonly run: SweepRun) {}

  /** For each trial, those of its stages that have reported the metric. Call it within `serial`. */
  async of(trials: readonly Trial[], metric: Metric): Promise<StageCurve[][]> {
    const curves: StageCurve[][] = [];
    for (const trial of trials) curves.push(await this.read(trial, metric));
    return curves;
  }

  private async read({ key, round, result }: Trial, metric: Metric): Promise<StageCurve[]> {
    const earlier = this.known.get(key);
    const isCurrent = earlier?.round === round;
    if (isCurrent && earlier.following === undefined) return earlier.curves;
    const curve = (value: number): number => (Number.isFinite(value) ? lossOf(value, metric) : Infinity);
    const metrics = (isCurrent && earlier.following) || new TrialMetrics(this.run, key, { curve });
    const { curves } = await metrics.progress();
    this.known.set(key, { round, curves, following: result ? undefined : metrics });
    return curves;
  }
}

export const curvesOf = perRun((run: SweepRun) => new Curves(run));

/** Where no trial is stopped early, the results say it all, and no curve is read. */
export async function partialCurves(run: SweepRun, trials: readonly Trial[]): Promise<(number[] | undefined)[]> {
  const { metric, search } = run.spec;
  if (metric === undefined || search.early_terminate === undefined) return [];
  const curves = curvesOf(run);
  return curvesForSampler(await curves.serial(() => curves.of(trials, metric)), metric.summary);
}
