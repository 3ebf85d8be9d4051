import type { Verdict } from '../../domain/jobs/verdict.js';
import { lastValues } from '../../domain/metrics/stats.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { listFolder } from '../../store/files.js';
import { logTail } from '../../store/log-files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { explainFailure, latestVerdict } from '../../store/units.js';
import { planSingleJob, type JobPlan } from '../job-plan.js';
import { checkModel } from '../models/intact.js';
import { readRoster } from '../models/roster.js';
import type { Model } from '../models/rules/roster.js';
import { verdictToScore } from '../remeasure.js';
import { recordEvaluation, type Evaluation } from './evaluations.js';

export type EvalRun = RunFolder<EvalSpec>;

/** Records what a model's job reported, unless its file changed under it. A job that is due to run again has no result. */
export async function scoreModel(live: EvalRun, key: string): Promise<void> {
  const run = live.asOf();
  const model = readRoster(run).withKey(key);
  if (model === undefined || latestVerdict(run, key) === undefined) return;
  await checkModel(run, model);
  const evaluation = await evaluationOf(run, model);
  if (evaluation) await recordEvaluation(run, key, evaluation);
}

/** What the model's job comes to, by the spec that `run` is held to. */
export async function evaluationOf(run: EvalRun, model: Model): Promise<Evaluation | undefined> {
  const verdict = await verdictToScore(run, model.key, (one, key) => planEvaluation(one, key, model));
  if (verdict === undefined) return undefined;
  const { outcome, metrics, warnings, endedAt } = verdict;
  const reason = outcome === 'succeeded' ? flawIn(run, model, verdict) : explainFailure(run, model.key);
  if (reason === undefined) return { state: 'completed', metrics: lastValues(metrics), warnings, endedAt };
  return { state: outcome === 'cancelled' ? outcome : 'failed', metrics: {}, warnings, reason, endedAt };
}

export function planEvaluation(run: EvalRun, key: string, { path, name }: Pick<Model, 'path' | 'name'>): JobPlan {
  return planSingleJob(run, key, run.spec.job, { model: path, model_name: name });
}

/** Why a job that succeeded gives no result, if it gives none. */
function flawIn(run: RunFolder, { key, lost }: Model, { metrics }: Verdict): string | undefined {
  if (lost !== undefined && lost !== 'deleted') return `was ${lost} while it was being evaluated`;
  if (Object.keys(metrics).length > 0 || listFolder(run.jobPath(key, 'out')).length > 0) return undefined;
  if (lost) return 'was deleted before its job had read it';
  const printed = logTail(run, key).split('\n').at(-1)?.slice(0, 200);
  return (
    `reported no metric and left nothing in \${out}; ${printed ? `its last line was "${printed}"` : 'it printed nothing'}. ` +
    'Print accuracy=VALUE, set metrics_pattern, or write its results to ${out}'
  );
}
