import { UserError } from '../../domain/errors.js';
import { retryPolicy, type RetryPolicy } from '../../domain/jobs/policy.js';
import type { Conclusion } from '../../domain/lifecycle.js';
import { modelKey } from '../../domain/models/keys.js';
import type { Model } from '../../domain/models/roster.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { liveAttempts } from '../../store/batches.js';
import { readEvaluation } from '../../store/models/evaluations.js';
import { listModelFiles } from '../../store/models/files.js';
import { readRoster } from '../../store/models/roster.js';
import type { RunFolder } from '../../store/run-folder.js';
import { evaluationRows } from '../../store/summary/eval.js';
import { readTimetable } from '../../store/timetable.js';
import { latestVerdict } from '../../store/units.js';
import { noSuchJob, planSingleJob, type JobPlan } from '../jobs/plan.js';
import type { EndRecord, KindHandler } from '../kinds.js';
import { concurrencyOf } from '../models/concurrency.js';
import { readAgain, unknownFiles } from '../models/find.js';
import { checkModel } from '../models/intact.js';
import { previewModels, type NamedFile } from '../models/preview.js';
import { scoreModel } from './score.js';

type EvalRun = RunFolder<EvalSpec>;

export interface EvalPosition {
  /** How many models have been found. */
  count: number;
  concurrency: number;
  policy: RetryPolicy;
  /** The keys of the models whose job is live. */
  running: string[];
  /** Those of the others that have no result. */
  waiting: string[];
}

export const evalHandler: KindHandler<EvalSpec, EvalPosition> = {
  position,
  settingsOf(run, key) {
    modelOf(run, key);
    return run.spec.job;
  },
  async planJob(run, key) {
    if (modelOf(run, key).lost === 'unreadable') await readAgain(run, modelOf(run, key));
    const model = modelOf(run, key);
    await checkModel(run, model);
    if (model.lost === 'unreadable')
      throw new UserError(`may not read ${model.path}. Change its permissions, and use "longhaul retry"`);
    if (model.lost) throw new UserError(`was ${model.lost} before it could be evaluated`);
    return planFor(run, key, model);
  },
  async preview(run, most) {
    const { models, found, warnings } = await previewModels(run, 1);
    const jobs = models.slice(0, most).map((model, index) => planFor(run, modelKey(index + 1), model));
    return { jobs, warnings, facts: { models: found, concurrency: concurrencyOf(run) } };
  },
  close,
  async findNewWork(run) {
    return unscored(run).length > 0 || (await unknownFiles(run)).length > 0 ? { type: 'reopen' } : undefined;
  },
  pausesOnMismatch: true,
};

function position(run: EvalRun): EvalPosition {
  const live = new Set(liveAttempts(run).map(({ key }) => key));
  const keys = unscored(run).map(({ key }) => key);
  return {
    count: readRoster(run).models.length,
    concurrency: concurrencyOf(run),
    policy: retryPolicy(run.spec.job),
    running: keys.filter((key) => live.has(key)),
    waiting: keys.filter((key) => !live.has(key)),
  };
}

function unscored(run: EvalRun): Model[] {
  return readRoster(run).models.filter(({ key }) => readEvaluation(run, key) === undefined);
}

function modelOf(run: EvalRun, key: string): Model {
  const model = readRoster(run).withKey(key);
  if (model === undefined) throw noSuchJob(run);
  return model;
}

function planFor(run: EvalRun, key: string, { path, name }: NamedFile): JobPlan {
  return planSingleJob(run, key, run.spec.job, { model: path, model_name: name });
}

/** As with a sweep's trials, some models may fail. The run has failed only if none has a result. */
async function close(run: EvalRun, conclusion: Conclusion): Promise<EndRecord> {
  for (const { key } of unscored(run)) if (latestVerdict(run, key)) await scoreModel(run, key);
  const rows = evaluationRows(run, []);
  // On a Schedule, a later tick may find some.
  if (conclusion.state === 'completed' && rows.length === 0 && readTimetable(run) === undefined) {
    const cause = (await listModelFiles(run)).length > 0 ? 'has settled' : 'was found';
    const reason = `No model ${cause} at ${run.spec.models.patterns.join(', ')} in ${run.specDir}. Correct "models" and start another run, or type "run" again once there is one.`;
    return { state: 'failed', reason };
  }
  const failed = rows.find(({ state }) => state === 'failed');
  if (conclusion.state !== 'completed' || !failed || rows.some(({ state }) => state === 'completed')) return conclusion;
  return { state: 'failed', reason: `No model could be evaluated. ${failed.model}: ${failed.reason}`, job: failed.job };
}
