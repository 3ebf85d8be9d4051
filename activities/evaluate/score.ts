import { lastValues } from '../../domain/metrics/stats.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { recordEvaluation } from '../../store/models/evaluations.js';
import { readRoster } from '../../store/models/roster.js';
import type { RunFolder } from '../../store/run-folder.js';
import { explainFailure, latestVerdict } from '../../store/units.js';
import { checkModel } from '../models/intact.js';

/** Records what a model's job reported, unless its file changed under it. A job that is due to run again has no result. */
export async function scoreModel(run: RunFolder<EvalSpec>, key: string): Promise<void> {
  const [model, verdict] = [readRoster(run).withKey(key), latestVerdict(run, key)];
  if (model === undefined || verdict === undefined) return;
  const { outcome, metrics, endedAt } = verdict;
  await checkModel(run, model);
  if (outcome === 'succeeded' && (model.lost === undefined || model.lost === 'deleted'))
    return recordEvaluation(run, key, { state: 'completed', metrics: lastValues(metrics), endedAt });

  const reason = outcome === 'succeeded' ? `was ${model.lost} while it was being evaluated` : explainFailure(run, key);
  return recordEvaluation(run, key, {
    state: outcome === 'cancelled' ? outcome : 'failed',
    metrics: {},
    reason,
    endedAt,
  });
}
