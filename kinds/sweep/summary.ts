import { unitOf } from '../../domain/jobs/keys.js';
import { hasEnded } from '../../domain/lifecycle.js';
import { mean } from '../../domain/math/statistics.js';
import { distinctWarnings } from '../../domain/metrics/stats.js';
import { parameterImportance, type Importance } from '../../domain/search/importance.js';
import type { Metric, SweepSpec } from '../../domain/spec/sweep.js';
import type { Params } from '../../domain/values.js';
import type { LiveJob } from '../../store/live-jobs.js';
import type { RunFolder } from '../../store/run-folder.js';
import { howToShare, nearestMiss, unfinishedSearch } from './advice.js';
import { edgeNotes } from './edges.js';
import { trialRows, type TrialRow, type TrialState } from './rows.js';
import { observationsOf } from './rules/observations.js';
import { expectedTrials, planAfter, type SweepPlan } from './rules/plan.js';
import { rankingOf, rankPoints, type PointScore } from './rules/ranking.js';
import { searchTrials, type Trial } from './rules/trial.js';
import { describeSources } from './sources/describe.js';
import type { SourceReport } from './sources/frozen.js';
import { readTrials } from './trials.js';

const mostPointsForImportance = 600;

export type BestPoint = PointScore & { params: Params };

export interface SweepSummary {
  kind: 'sweep';
  metric?: Pick<Metric, 'name' | 'goal'>;
  metrics?: Pick<Metric, 'name' | 'goal'>[];
  /** Absent if the sweep goes on until it is stopped. */
  total?: number;
  counts: Record<TrialState, number>;
  concurrency: number;
  best?: BestPoint;
  /** In a sweep with `metrics`, the Pareto front in the order of the first. */
  front?: BestPoint[];
  /** In a sweep with `constraints`, how many completed trials break one. */
  infeasible?: number;
  /** What was taken from each entry of `learn_from`. */
  learnFrom?: SourceReport[];
  secondsLeft?: number;
  /** Of a sweep that has ended; empty if its trials do not tell. */
  importance?: Importance[];
  /** The last few. */
  failures: { trial: string; reason: string | null }[];
  warnings: string[];
  notes: string[];
}

export function summarizeSweep(run: RunFolder<SweepSpec>, jobs: readonly LiveJob[]): SweepSummary {
  const { metric, metrics, constraints } = run.spec;
  const plan = planAfter(run.spec, run.journal.events());
  const rows = trialRows(run, jobs);
  const counts = { pending: 0, running: 0, completed: 0, failed: 0, pruned: 0, cancelled: 0 };
  for (const { state } of rows) counts[state]++;
  const isOver = hasEnded(run.journal.controls().phase);
  const total = totalTrials(run, { ...plan, cap: plan.asked }, isOver);
  const toRun = plan.cap === plan.asked ? total : totalTrials(run, plan, isOver);
  const concurrency = plan.concurrency ?? run.record.concurrency;
  const best = bestPoints(run);
  const { sources, notes, warnings } = describeSources(run);
  return {
    kind: 'sweep',
    metric: metric && { name: metric.name, goal: metric.goal },
    metrics: metrics?.map(({ name, goal }) => ({ name, goal })),
    total,
    counts,
    concurrency,
    best: best[0],
    front: metrics && best,
    infeasible: constraints && rows.filter(({ state, feasible }) => state === 'completed' && feasible === false).length,
    secondsLeft: toRun === undefined || isOver ? undefined : estimateSecondsLeft(rows, jobs, toRun, concurrency),
    learnFrom: sources,
    warnings: distinctWarnings([
      { warnings },
      ...readTrials(run).flatMap(({ result, damage }) =>
        damage === undefined ? [result] : [{ warnings: [`${damage}.`] }, result],
      ),
    ]),
    notes: [
      ...notes,
      ...(run.spec.takesTurns && concurrency === 1 && !isOver ? [howToShare(run)] : []),
      ...unfinishedSearch(run, plan),
      ...nearestMiss(run),
      ...edgeNotes(run, metrics ? undefined : best[0]?.params),
    ],
    importance: isOver ? importanceOf(run) : undefined,
    failures: rows
      .filter(({ state }) => state === 'failed')
      .slice(-5)
      .map(({ trial, reason }) => ({ trial, reason })),
  };
}

/** How many trials there are to be, with those that confirm the best. */
function totalTrials(run: RunFolder<SweepSpec>, plan: SweepPlan, isOver: boolean): number | undefined {
  const [{ spec }, trials] = [run, readTrials(run)];
  const made = searchTrials(trials);
  const planned = expectedTrials(spec, plan, run.revision > 1 ? made : undefined);
  if (planned === undefined) return undefined;
  const { top = 0, seeds = 0 } = spec.confirm ?? {};
  const toConfirm = isOver ? 0 : Math.min(top, Math.ceil(planned / spec.repeats)) * seeds;
  return Math.max(planned, made.length) + Math.max(toConfirm, trials.length - made.length);
}

export function importanceOf(run: RunFolder<SweepSpec>): Importance[] {
  const trials = readTrials(run);
  // The forest takes only a sample, and a long sweep's points are not worth observing to be thrown away.
  const every = Math.ceil(trials.length / run.spec.repeats / mostPointsForImportance);
  const sample = trials
    .filter(({ point }) => point % every === 0)
    .map((trial) => ({ ...trial, point: trial.point / every }));
  return parameterImportance(run.spec.search, observationsOf(sample, run.spec));
}

function bestPoints(run: RunFolder<SweepSpec>): BestPoint[] {
  const ranking = rankingOf(run.spec);
  const best = ranking ? rankPoints(readTrials(run), ranking).filter(({ isBest }) => isBest) : [];
  return best.map(({ score, trials }) => ({ ...score, params: (trials[0] as Trial).params }));
}

/** The work that is left at the pace of the recent trials, shared among the slots. */
function estimateSecondsLeft(
  rows: readonly TrialRow[],
  jobs: readonly LiveJob[],
  total: number,
  concurrency: number,
): number | undefined {
  const finished = rows.filter(({ endedAt }) => endedAt !== undefined);
  const [recent, left] = [finished.slice(-Math.max(50, 3 * concurrency)), total - finished.length];
  if (recent.length === 0 || left <= 0) return undefined;
  // A fan-out's jobs run side by side, and a retry may come days later, so neither measure will do alone.
  const trialMs = mean(
    recent.map(({ seconds, endedAt = 0, startedAt = endedAt }) => Math.min(seconds * 1000, endedAt - startedAt)),
  );
  const spentMs = new Map(
    jobs.map(({ job, startedAt = Date.now() }) => [unitOf(job), Math.min(trialMs, Date.now() - startedAt)]),
  );
  const workMs = left * trialMs - [...spentMs.values()].reduce((sum, ms) => sum + ms, 0);
  return Math.max(0, Math.round(workMs / Math.min(left, concurrency) / 1000));
}
