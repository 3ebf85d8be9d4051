import { distinctWarnings } from '../../domain/metrics/stats.js';
import { oldestFirst, type Loss } from '../../domain/models/roster.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { readEvaluation, type Evaluation } from '../models/evaluations.js';
import { readRoster } from '../models/roster.js';
import type { RunFolder } from '../run-folder.js';
import type { LiveJob } from './live-jobs.js';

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
  return { kind: 'eval', counts, evaluations, warnings: distinctWarnings(evaluations) };
}
