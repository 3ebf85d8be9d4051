import { unitOf } from '../../domain/jobs/keys.js';
import type { SweepSpec } from '../../domain/spec/sweep.js';
import { usageCells, type UsageCells } from '../../domain/usage.js';
import type { Params } from '../../domain/values.js';
import type { LiveJob } from '../../store/live-jobs.js';
import type { RunFolder } from '../../store/run-folder.js';
import { usageByUnit } from '../../store/usage.js';
import type { TrialMeasures } from './rules/stage-metrics.js';
import { isFeasible, type TrialEnd, type TrialResult } from './rules/trial.js';
import { readTrials } from './trials.js';

export type TrialState = 'pending' | 'running' | TrialEnd;

export interface TrialRow extends UsageCells {
  trial: string;
  state: TrialState;
  params: Params;
  /** What `${seed}` gave it, in a sweep with repeats. */
  seed?: number;
  /** It runs one of the best points again, with a new seed. */
  confirms?: boolean;
  value: number | null;
  /** Each of the sweep's `metrics`, by name. */
  values?: Record<string, number>;
  /** Whether it keeps the sweep's `constraints`. Absent if there are none, or it has not been judged. */
  feasible?: boolean;
  /** Of the report that gave `value`. */
  step: number | null;
  /** The metric's last report was NaN or infinite. */
  diverged: boolean;
  /** The last value of each. */
  metrics: Record<string, number>;
  /** Each metric at `step`. Absent until the trial has a score. */
  atBest?: Record<string, number>;
  /** Its `${trial_dir}`. */
  dir: string;
  reason: string | null;
  startedAt?: number;
  endedAt?: number;
}

export function trialRows(run: RunFolder<SweepSpec>, jobs: readonly LiveJob[]): TrialRow[] {
  const running = new Set(jobs.filter(({ state }) => state !== 'waiting').map(({ job }) => unitOf(job)));
  const reasons = new Map(jobs.map(({ job, reason }) => [unitOf(job), reason]));
  const [jobsDir, usage] = [run.path('jobs'), usageByUnit(run, jobs)];
  return readTrials(run).map(({ key, params, repeat, confirms, round, result }) => {
    return {
      trial: key,
      state: result?.state ?? (running.has(key) || (round === 1 && hasEndedJob(run, key)) ? 'running' : 'pending'),
      params,
      seed: run.spec.repeats > 1 || run.spec.confirm || confirms ? repeat : undefined,
      confirms,
      ...measureCells(result),
      ...(run.spec.metrics && { values: result?.values ?? {} }),
      dir: `${jobsDir}/${key}/out`,
      reason: (result ? (result.reason ?? describeBreaches(run.spec, result)) : reasons.get(key)) ?? null,
      ...usageCells(usage.get(key)),
      startedAt: result?.startedAt,
      endedAt: result?.endedAt || undefined,
    };
  });
}

export function measureCells(
  measures: TrialMeasures | undefined,
): Pick<TrialRow, 'value' | 'values' | 'feasible' | 'step' | 'diverged' | 'metrics' | 'atBest'> {
  const { value = null, values, violations, step = null, stat, metrics = {}, atBest } = measures ?? {};
  const feasible = violations && isFeasible({ violations });
  return {
    value,
    values,
    feasible,
    step,
    diverged: stat !== undefined && !Number.isFinite(stat.last),
    metrics,
    atBest,
  };
}

/** Then it is between two jobs. One that was taken back from its queue has not begun. */
function hasEndedJob(run: RunFolder, trial: string): boolean {
  const verdicts = run.jobKeys(trial).flatMap((job) => run.attempts(job).flatMap((files) => files.verdict() ?? []));
  return verdicts.some(({ withdrawn }) => !withdrawn);
}

/** Such as `breaks memory_gb <= 40`. */
export function describeBreaches(
  { constraints = [] }: SweepSpec,
  { violations = [] }: TrialResult,
): string | undefined {
  const broken = constraints.filter((_, index) => (violations[index] ?? 0) > 0);
  return broken.length > 0 ? `breaks ${broken.join(', and ')}` : undefined;
}
