import { unitOf } from '../../domain/jobs/keys.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { mean } from '../../domain/math/statistics.js';
import { distinctWarnings } from '../../domain/metrics/stats.js';
import { parameterImportance, type Importance } from '../../domain/search/importance.js';
import type { Metric, SweepSpec } from '../../domain/spec/sweep.js';
import type { Params } from '../../domain/values.js';
import type { LiveJob } from '../../store/live-jobs.js';
import type { RunFolder } from '../../store/run-folder.js';
import { observationsOf } from './rules/observations.js';
import { expectedTrials, planAfter } from './rules/plan.js';
import { rankPoints, type PointScore, type Ranking } from './rules/ranking.js';
import type { TrialMeasures } from './rules/stage-metrics.js';
import type { Trial, TrialEnd } from './rules/trial.js';
import { readTrials } from './trials.js';

export type TrialState = 'pending' | 'running' | TrialEnd;

export interface TrialRow {
  trial: string;
  state: TrialState;
  params: Params;
  /** What `${seed}` gave it, in a sweep with repeats. */
  seed?: number;
  value: number | null;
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

export interface SweepSummary {
  kind: 'sweep';
  metric?: Pick<Metric, 'name' | 'goal'>;
  /** Absent if the sweep goes on until it is stopped. */
  total?: number;
  counts: Record<TrialState, number>;
  concurrency: number;
  best?: PointScore & { params: Params };
  secondsLeft?: number;
  /** Of a sweep that has ended; empty if its trials do not tell. */
  importance?: Importance[];
  /** The last few. */
  failures: { trial: string; reason: string | null }[];
  warnings: string[];
  notes: string[];
}

export function trialRows(run: RunFolder<SweepSpec>, jobs: readonly LiveJob[]): TrialRow[] {
  const running = new Set(jobs.filter(({ state }) => state !== 'waiting').map(({ job }) => unitOf(job)));
  const reasons = new Map(jobs.map(({ job, reason }) => [unitOf(job), reason]));
  const jobsDir = run.path('jobs');
  return readTrials(run).map(({ key, params, repeat, round, result }) => {
    const hasBegun = (): boolean =>
      running.has(key) || (round === 1 && run.jobKeys(key).some((job) => run.attempts(job)[0]?.verdict()));
    return {
      trial: key,
      state: result?.state ?? (hasBegun() ? 'running' : 'pending'),
      params,
      seed: run.spec.repeats > 1 ? repeat : undefined,
      ...measureCells(result),
      dir: `${jobsDir}/${key}/out`,
      reason: (result ? result.reason : reasons.get(key)) ?? null,
      startedAt: result?.startedAt,
      endedAt: result?.endedAt || undefined,
    };
  });
}

export function measureCells(
  measures: TrialMeasures | undefined,
): Pick<TrialRow, 'value' | 'step' | 'diverged' | 'metrics' | 'atBest'> {
  const { value = null, step = null, stat, metrics = {}, atBest } = measures ?? {};
  return { value, step, diverged: stat !== undefined && !Number.isFinite(stat.last), metrics, atBest };
}

export function summarizeSweep(run: RunFolder<SweepSpec>, jobs: readonly LiveJob[]): SweepSummary {
  const { metric } = run.spec;
  const plan = planAfter(run.spec, run.journal.events());
  const rows = trialRows(run, jobs);
  const counts = { pending: 0, running: 0, completed: 0, failed: 0, pruned: 0, cancelled: 0 };
  for (const { state } of rows) counts[state]++;
  const isOver = hasEnded(run.journal.controls().phase);
  const total = expectedTrials(run.spec, plan);
  const concurrency = plan.concurrency ?? run.record.concurrency;
  return {
    kind: 'sweep',
    metric: metric && { name: metric.name, goal: metric.goal },
    total,
    counts,
    concurrency,
    best: plan.rules.metric && bestPoint(readTrials(run), plan.rules.metric),
    secondsLeft: total === undefined || isOver ? undefined : estimateSecondsLeft(rows, jobs, total, concurrency),
    warnings: distinctWarnings(
      readTrials(run).flatMap(({ result, damage }) =>
        damage === undefined ? [result] : [{ warnings: [`${damage}.`] }, result],
      ),
    ),
    notes: run.spec.takesTurns && concurrency === 1 && !isOver ? [howToShare(run)] : [],
    importance: isOver ? importanceOf(run) : undefined,
    failures: rows
      .filter(({ state }) => state === 'failed')
      .slice(-5)
      .map(({ trial, reason }) => ({ trial, reason })),
  };
}

export function howToShare({ name }: RunFolder): string {
  return `Trials run one at a time. If they write no file in common, "longhaul concurrency ${name} 4" runs more, as does "concurrency: 4" in a spec.`;
}

export function importanceOf(run: RunFolder<SweepSpec>): Importance[] {
  return parameterImportance(run.spec.search, observationsOf(readTrials(run), run.spec.metric));
}

function bestPoint(trials: readonly Trial[], ranking: Ranking): SweepSummary['best'] {
  const [best] = rankPoints(trials, ranking);
  return best && { ...best.score, params: (best.trials[0] as Trial).params };
}

/** The work that is left at the pace of the recent trials, shared among the slots. */
function estimateSecondsLeft(
  rows: readonly TrialRow[],
  jobs: readonly LiveJob[],
  total: number,
  concurrency: number,
): number | undefined {
  const finished = rows.flatMap(({ startedAt, endedAt }) =>
    !endedAt ? [] : [{ startedAt: startedAt ?? endedAt, endedAt }],
  );
  const [recent, left] = [finished.slice(-Math.max(50, 3 * concurrency)), total - finished.length];
  if (recent.length === 0 || left <= 0) return undefined;
  const trialMs = mean(recent.map(({ startedAt, endedAt }) => endedAt - startedAt));
  const spentMs = new Map(
    jobs.map(({ job, startedAt = Date.now() }) => [unitOf(job), Math.min(trialMs, Date.now() - startedAt)]),
  );
  const workMs = left * trialMs - [...spentMs.values()].reduce((sum, ms) => sum + ms, 0);
  return Math.max(0, Math.round(workMs / Math.min(left, concurrency) / 1000));
}
