import { UserError } from '../../domain/errors.js';
import { formatMetrics, formatNumber, labelled, lastFew } from '../../domain/format.js';
import { distinctWarnings } from '../../domain/metrics/stats.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { describeCounts } from '../../domain/text.js';
import { usageCells } from '../../domain/usage.js';
import { liveJobs, type LiveJob } from '../../store/live-jobs.js';
import type { RunFolder } from '../../store/run-folder.js';
import { usageByUnit } from '../../store/usage.js';
import type { CommonSummary, Description, Winner } from '../kind.js';
import { modelWarnings } from '../models/follow.js';
import { readRoster } from '../models/roster.js';
import { oldestFirst, type Loss } from '../models/rules/roster.js';
import { columnsOf, type Cells, type Table } from '../table.js';
import { rankModels } from './best.js';
import { readEvaluation, type Evaluation } from './evaluations.js';

export type EvaluationState = 'pending' | 'running' | Evaluation['state'];

export interface EvaluationRow {
  model: string;
  /** The key of its job, for `logs`. */
  job: string;
  state: EvaluationState;
  metrics: Record<string, number>;
  reason: string | null;
  path: string;
  digest: string;
  /** What has since become of its file. */
  lost?: Loss;
  warnings?: string[];
  endedAt?: number;
}

export interface EvalSummary {
  kind: 'eval';
  counts: Record<EvaluationState, number>;
  /** Of an eval that has a `metric`. */
  metric?: EvalSpec['rankBy'];
  best?: Winner;
  /** Oldest model first. */
  evaluations: EvaluationRow[];
  warnings: string[];
}

export function evaluationRows(run: RunFolder<EvalSpec>, jobs: readonly LiveJob[]): EvaluationRow[] {
  const running = new Set(jobs.filter(({ state }) => state !== 'waiting').map(({ job }) => job));
  return oldestFirst(readRoster(run).models, run.spec.models.number).map(({ key, name, path, digest, lost }) => {
    const { state, metrics = {}, reason = null, warnings, endedAt } = readEvaluation(run, key) ?? {};
    const soFar = running.has(key) ? 'running' : 'pending';
    return { model: name, job: key, state: state ?? soFar, metrics, reason, path, digest, lost, warnings, endedAt };
  });
}

export function summarizeEval(run: RunFolder<EvalSpec>, jobs: readonly LiveJob[]): EvalSummary {
  const evaluations = evaluationRows(run, jobs);
  const counts = { pending: 0, running: 0, completed: 0, failed: 0, cancelled: 0 };
  for (const { state } of evaluations) counts[state]++;
  const missed = evaluations.filter(
    ({ lost, state }) => lost === 'deleted' && state !== 'completed' && state !== 'running',
  );
  const warnings = [
    ...distinctWarnings(evaluations),
    ...modelWarnings(
      run,
      missed.map(({ model }) => model),
    ),
  ];
  const summary: EvalSummary = { kind: 'eval', counts, evaluations, warnings };
  try {
    const metric = run.spec.rankBy;
    return { ...summary, metric, best: metric && rankModels(evaluations, run.spec)[0] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...summary, warnings: [...summary.warnings, error.message] };
  }
}

/** Nothing is pending in a run that has ended. */
export function stateToShow(state: string, { endedAt }: CommonSummary): string {
  return state === 'pending' && endedAt !== undefined ? 'not run' : state;
}

export function countsToShow(summary: CommonSummary & EvalSummary): Record<string, number> {
  return Object.fromEntries(Object.entries(summary.counts).map(([state, n]) => [stateToShow(state, summary), n]));
}

export function describeEval(summary: CommonSummary & EvalSummary): Description {
  const { evaluations, metric, best } = summary;
  const ended = evaluations.filter(({ state }) => state !== 'pending' && state !== 'running');
  const lines = ended.map(({ model, job, state, metrics, reason, lost }) => {
    const result = state === 'completed' ? formatMetrics(metrics) || 'reported nothing' : `${reason} (job ${job})`;
    return `${model}: ${result}${lost && state === 'completed' ? ` (its file has since been ${lost})` : ''}`;
  });
  const states = describeCounts(countsToShow(summary));
  const bestValue = best && `${metric?.name}=${formatNumber(best.value)} by ${best.trial}`;
  return {
    share: evaluations.length > 0 ? ended.length / evaluations.length : undefined,
    progress: `${ended.length}/${evaluations.length} models${states && `: ${states}`}`,
    best: bestValue,
    details: [
      ...labelled('best', bestValue === undefined ? [] : [bestValue]),
      ...labelled('results', lastFew(lines.filter((_, index) => ended[index]?.state === 'completed'))),
      ...labelled('failed', lastFew(lines.filter((_, index) => ended[index]?.state === 'failed'))),
    ],
  };
}

export function evaluationTable(run: RunFolder<EvalSpec>): Table {
  const usage = usageByUnit(run);
  const rows = evaluationRows(run, liveJobs(run)).map((row) => ({ ...row, ...usageCells(usage.get(row.job)) }));
  const own = ['model', 'state', 'reason', 'digest', 'seconds', 'gpuHours'];
  const cells = rows.map(({ model, state, reason, digest, metrics, seconds, gpuHours }): Cells => [
    ...columnsOf('metrics', Object.entries(metrics), own),
    ...Object.entries({ model, state, reason: reason ?? undefined, digest, seconds, gpuHours }),
  ]);
  return { data: rows, rows: cells, firstColumns: ['model', 'state'] };
}
