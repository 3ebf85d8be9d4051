import type { Verdict } from '../../domain/jobs/verdict.js';
import { lastValues } from '../../domain/metrics/stats.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { listFolder } from '../../store/files.js';
import { logTail } from '../../store/log-files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { explainFailure, latestVerdict } from '../../store/units.js';
import { checkModel } from '../models/intact.js';
import { readRoster } from '../models/roster.js';
import type { Model } from '../models/rules/roster.js';
import { recordEvaluation } from './evaluations.js';

/** Records what a model's job reported, unless its file changed under it. A job that is due to run again has no result. */
export async function scoreModel(run: RunFolder<EvalSpec>, key: string): Promise<void> {
  const [model, verdict] = [readRoster(run).withKey(key), latestVerdict(run, key)];
  if (model === undefined || verdict === undefined) return;
  const { outcome, metrics, warnings, endedAt } = verdict;
  await checkModel(run, model);
  const reason = outcome === 'succeeded' ? flawIn(run, model, verdict) : explainFailure(run, key);
  if (reason === undefined)
    return recordEvaluation(run, key, { state: 'completed', metrics: lastValues(metrics), warnings, endedAt });
  const state = outcome === 'cancelled' ? outcome : 'failed';
  return recordEvaluation(run, key, { state, metrics: {}, warnings, reason, endedAt });
}

/** Why a job that succeeded gives no result, if it gives none. */
function flawIn(run: RunFolder, { key, lost }: Model, { metrics }: Verdict): string | undefined {
  if (lost !== undefined && lost !== 'deleted') return `was ${lost} while it was being evaluated`;
  if (Object.keys(metrics).length > 0 || listFolder(run.jobPath(key, 'out')).length > 0) return undefined;
  const printed = logTail(run, key).split('\n').at(-1)?.slice(0, 200);
  return (
    `reported no metric and left nothing in \${out}; ${printed ? `its last line was "${printed}"` : 'it printed nothing'}. ` +
    'Print accuracy=VALUE, set metrics_pattern, or write its results to ${out}'
  );
}
