import { UserError } from '../../domain/errors.js';
import { retryPolicy } from '../../domain/jobs/policy.js';
import type { Conclusion } from '../../domain/lifecycle.js';
import type { EvalSpec } from '../../domain/spec/eval.js';
import { liveAttempts } from '../../store/batches.js';
import { readTimetable } from '../../store/timetable.js';
import { latestVerdict } from '../../store/units.js';
import { setConcurrency } from '../counts.js';
import { noSuchJob } from '../job-plan.js';
import type { EndRecord, KindHandler, RankBy } from '../kind.js';
import { listModelFiles } from '../models/files.js';
import { readAgain, unknownFiles } from '../models/find.js';
import { expectsModels, leadOf } from '../models/follow.js';
import { checkModel } from '../models/intact.js';
import { previewModels } from '../models/preview.js';
import { concurrencyOf, readRoster, sharing } from '../models/roster.js';
import { modelKey, type Model } from '../models/rules/roster.js';
import { rankModels } from './best.js';
import { readEvaluation } from './evaluations.js';
import type { EvalPosition } from './rules/position.js';
import { planEvaluation, scoreModel, type EvalRun } from './score.js';
import { describeEval, evaluationRows, evaluationTable, summarizeEval, type EvalSummary } from './summary.js';

export const evalHandler: KindHandler<EvalSpec, EvalSummary> = {
  workflowType: 'evaluate',
  sharing,
  position,
  settingsOf(run, key) {
    if (!/^model-\d+$/.test(key)) throw noSuchJob(run);
    return run.spec.job;
  },
  async planJob(run, key) {
    if (modelOf(run, key).lost === 'unreadable') await readAgain(run, modelOf(run, key));
    const model = modelOf(run, key);
    await checkModel(run, model);
    if (model.lost === 'unreadable')
      throw new UserError(`may not read ${model.path}. Change its permissions, and use "longhaul retry"`);
    if (model.lost) throw new UserError(`was ${model.lost} before it could be evaluated`);
    return planEvaluation(run, key, model);
  },
  async preview(run, most) {
    const { models, found, warnings } = await previewModels(run, 1);
    const jobs = models.slice(0, most).map((model, index) => planEvaluation(run, modelKey(index + 1), model));
    return { jobs, warnings, facts: { models: found, concurrency: concurrencyOf(run) } };
  },
  close,
  pausesOnMismatch: true,
  summarize: summarizeEval,
  describe: describeEval,
  export: evaluationTable,
  best: (run, ranking) => rankModels(evaluationRows(run, []), run.spec, ranking),
  amend: async (before, after, event) => (await import('./amend.js')).amendEval(before, after, event),
  dispensable: dispensableModels,
  retry(run, only, again) {
    const named = readRoster(run).models.filter(({ key, name }) => only === undefined || only === key || only === name);
    if (only !== undefined && named.length === 0)
      throw new UserError(`${run.name} has no model named ${only}. "longhaul export ${run.name}" lists its models.`);
    const keys = named
      .filter(({ lost }) => lost === undefined || lost === 'unreadable')
      .flatMap(({ key }) =>
        [undefined, !again && 'completed'].includes(readEvaluation(run, key)?.state) ? [] : [key],
      );
    return { units: keys, keys, afresh: again ? keys : [], takesUpEndedRun: true };
  },
  retriesOne: true,
  requests: { setConcurrency },
  newWork: {
    find: async (run) =>
      expectsModels(run) || unscored(run).length > 0 || (await unknownFiles(run)).length > 0
        ? { type: 'reopen' }
        : undefined,
    isSoughtByRun: true,
  },
};

function dispensableModels(run: EvalRun, keepBest: number, ranking: RankBy): string[] {
  const rows = evaluationRows(run, []);
  const kept =
    keepBest === 0
      ? []
      : rankModels(rows, run.spec, ranking)
          .slice(0, keepBest)
          .map(({ trial }) => trial);
  if (kept.length === 0 && keepBest > 0)
    throw new UserError(
      `No model of ${run.name} has a score, so there is no telling which to keep. "--keep-best 0" keeps none.`,
    );
  return rows.filter(({ model, state }) => state !== 'pending' && !kept.includes(model)).map(({ job }) => job);
}

function position(run: EvalRun): EvalPosition {
  const live = new Set(liveAttempts(run).map(({ key }) => key));
  const keys = unscored(run).map(({ key }) => key);
  return {
    count: readRoster(run).models.length,
    concurrency: concurrencyOf(run),
    policy: retryPolicy(run.spec.job),
    running: keys.filter((key) => live.has(key)),
    waiting: keys.filter((key) => !live.has(key)),
    follows: leadOf(run) && true,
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

/** As with a sweep's trials, some models may fail. The run has failed only if none has a result. */
async function close(run: EvalRun, conclusion: Conclusion): Promise<EndRecord> {
  for (const { key } of unscored(run)) if (latestVerdict(run, key)) await scoreModel(run, key);
  const rows = evaluationRows(run, []);
  // On a Schedule, a later tick may find some.
  if (conclusion.state === 'completed' && rows.length === 0 && readTimetable(run) === undefined) {
    const cause = (await listModelFiles(run)).length > 0 ? 'has settled' : 'was found';
    const reason = `No model ${cause} at ${run.spec.models.patterns.join(', ')} in ${run.specDir}. Correct "models" and use "longhaul amend", or type "run" again once there is one.`;
    return { state: 'failed', reason };
  }
  const failed = rows.find(({ state }) => state === 'failed');
  if (conclusion.state !== 'completed' || !failed || rows.some(({ state }) => state === 'completed')) return conclusion;
  return { state: 'failed', reason: `No model could be evaluated. ${failed.model}: ${failed.reason}`, job: failed.job };
}
