import { join } from 'node:path';
import type { Environment } from '../../domain/jobs/environment.js';
import { unitOf } from '../../domain/jobs/keys.js';
import type { Stage } from '../../domain/spec/stages.js';
import type { SweepSpec } from '../../domain/spec/sweep.js';
import { workDirOf } from '../../store/code/frozen.js';
import { hashText } from '../../store/digests/hash.js';
import { perRun, type RunFolder } from '../../store/run-folder.js';
import { noSuchJob, type JobPlan } from '../job-plan.js';
import type { TrialValues } from './rules/trial.js';
import { wandbConfig } from './rules/wandb.js';
import { readItems } from './trials.js';
import { readValues } from './values.js';

export type SweepRun = RunFolder<SweepSpec>;

export function stageOf(run: SweepRun, key: string): Stage {
  const [whole, name, item] = /^trial-\d+(?:\/([^/]+))?(?:\/(0|[1-9]\d*))?$/.exec(key) ?? [];
  const stage = run.spec.stages.find((stage) => stage.name === name);
  if (whole === undefined || stage === undefined || (stage.forEach === undefined) !== (item === undefined))
    throw noSuchJob(run);
  return stage;
}

export function planTrialJob(run: SweepRun, key: string): JobPlan {
  const values = readValues(run, unitOf(key));
  const item = stageOf(run, key).forEach === undefined ? '' : itemOf(run, key);
  if (values === undefined || item === undefined) throw noSuchJob(run);
  return planWithValues(run, key, values, item);
}

export function planWithValues(run: SweepRun, key: string, { params, repeat }: TrialValues, item: string): JobPlan {
  const trial = unitOf(key);
  const { project, entity } = run.spec.wandb;
  const [out, trialDir] = [run.jobPath(key, 'out'), run.jobPath(trial, 'out')];
  const [paramsFile, wandbFile] = [run.jobPath(trial, 'params.json'), run.jobPath(trial, 'wandb.yaml')];
  const named = {
    out,
    spec_dir: workDirOf(run, key),
    trial_dir: trialDir,
    item: join(trialDir, item),
    seed: String(repeat),
    args_json_file: paramsFile,
    program: run.spec.program ?? '',
  };
  return {
    key,
    settings: stageOf(run, key).job,
    macros: { params, named, pythonValues: run.spec.pythonValues },
    paramsFile,
    folders: [trialDir],
    files: { [wandbFile]: wandbConfig(params) },
    variables: {
      LONGHAUL_TRIAL: `${run.name}-${key.replaceAll('/', '-')}`,
      WANDB_SWEEP_PARAM_PATH: wandbFile,
      ...wandbIdentity(run, key),
      ...(project !== undefined && { WANDB_PROJECT: project }),
      ...(entity !== undefined && { WANDB_ENTITY: entity }),
    },
    defaults: { WANDB_MODE: 'offline', WANDB_ERROR_REPORTING: 'false', WANDB_DIR: out, WANDB_RUN_GROUP: run.name },
  };
}

/** What W&B's agent would give its client. Scripts name folders after these, so no two sweeps share one. */
function wandbIdentity({ id, name, spec }: SweepRun, key: string): Environment {
  if (spec.wandb.withoutIds) return { WANDB_NAME: key };
  const job = key.replaceAll('/', '-');
  const runId = hashText(`${id} ${key}`).slice(0, 16);
  return { WANDB_SWEEP_ID: id, WANDB_RUN_ID: runId, LONGHAUL_WANDB_RUN: runId, WANDB_NAME: `${name}-${id}-${job}` };
}

/** The items of a stage are launched together, so its list is read once for all of them. */
const lastItems = perRun((): { stage?: string; items?: string[] } => ({}));

function itemOf(run: SweepRun, key: string): string | undefined {
  const [stage, index] = [key.slice(0, key.lastIndexOf('/')), Number(key.slice(key.lastIndexOf('/') + 1))];
  const last = lastItems(run);
  if (last.stage !== stage || last.items === undefined) Object.assign(last, { stage, items: readItems(run, stage) });
  return last.items?.[index];
}
