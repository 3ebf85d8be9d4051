import { MetricsDigest } from '../../domain/metrics/stats.js';
import { stageKey } from '../../domain/sweep/stage-keys.js';
import { JobMetrics } from '../metrics/job-metrics.js';
import type { SweepRun } from './plan-trial.js';

/** Follows what one trial reports, as it runs or after. The items of a fan-out have no one curve, and are left out. */
export class TrialMetrics {
  private readonly stages: { key: string; metrics: JobMetrics }[];

  constructor(
    private readonly run: SweepRun,
    trial: string,
  ) {
    const single = run.spec.stages.filter((stage) => stage.forEach === undefined);
    this.stages = single.map((stage) => ({
      key: stageKey(trial, stage),
      metrics: new JobMetrics(stage.job, run.spec.metric?.name),
    }));
  }

  /** The curve is that of the last stage that has reported the sweep's metric. */
  async read(): Promise<Pick<MetricsDigest, 'stats' | 'curve'>> {
    const all = new MetricsDigest();
    let curve: number[] = [];
    for (const { key, metrics } of this.stages) {
      const attempts = this.run.attempts(key);
      const digest = await metrics.read(attempts, attempts.at(-1)?.hasExitRecord() ?? false);
      all.append(digest);
      if (digest.curve.length > 0) curve = digest.curve;
    }
    return { stats: all.stats, curve };
  }
}
