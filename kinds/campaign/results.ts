import { UserError } from '../../domain/errors.js';
import { matchName } from '../../domain/metrics/names.js';
import { lastValues } from '../../domain/metrics/stats.js';
import { mainJobs, ownInputs, splitResultName } from '../../domain/spec/step-results.js';
import { flatten, lookUp, type Value, type ValueMap } from '../../domain/values.js';
import { digestFiles } from '../../store/digests/digest-files.js';
import type { RunFolder } from '../../store/run-folder.js';
import { latestVerdict } from '../../store/units.js';
import { evaluationRows } from '../eval/summary.js';
import { handlerOf } from '../index.js';
import type { Winner } from '../kind.js';
import { digestOfFiles } from '../models/intact.js';
import { asModelRun, readRoster } from '../models/roster.js';
import { readTrials } from '../sweep/trials.js';
import type { CampaignRun, Input } from './decisions.js';
import { runOf } from './steps.js';

type Result = Omit<Input, 'from'>;

/** Reads a result such as `tune.best.params.lr` from its step's folder. If there is none, it throws what there is. */
export function readResult(campaign: CampaignRun, name: string): Result {
  const { step, field } = splitResultName(name);
  if (step === ownInputs) return { value: lookUp(campaign.spec.inputs, field) ?? null };
  const run = runOf(campaign, step) as RunFolder;
  if (field === 'dir') return { value: run.dir };
  if (field === 'out') return { value: run.jobPath(mainJobs[run.spec.kind] ?? '', 'out') };
  const [group, ...rest] = field.split('.');
  return group === 'best' ? readBest(run, rest.join('.')) : readMetric(run, rest.join('.'));
}

/** As `readResult`. A finished step's outputs and a winner's model are digested too, for the receipt. */
export async function readInput(campaign: CampaignRun, from: string, needs: readonly string[]): Promise<Input> {
  const [{ step, field }, result] = [splitResultName(from), readResult(campaign, from)];
  if (!needs.includes(step) || (field !== 'out' && field !== 'best.path')) return { from, ...result };
  const [run, path] = [runOf(campaign, step) as RunFolder, result.value as string];
  const files = await digestFiles('/', [path]);
  const sha256 = digestOfFiles(path, files);
  const model = 'models' in run.spec ? readRoster(asModelRun(run)).named(result.trial ?? '') : undefined;
  if (model && model.digest !== sha256) {
    const loss = sha256 === undefined ? 'deleted' : 'overwritten';
    throw new UserError(`${model.name} was best, but ${path} has been ${loss}. Put it back, or amend the step`);
  }
  return { from, ...result, sha256, files: Object.fromEntries(files) };
}

function winnerOf(run: RunFolder): Winner {
  const [winner] = handlerOf(run).best?.(run) ?? [];
  if (winner === undefined) throw new UserError(`nothing in ${run.name} has a score`);
  return winner;
}

function readBest(run: RunFolder, field: string): Result {
  const { trial, params, value, step, path, args } = winnerOf(run);
  const offered = {
    value: asWritten(value),
    path,
    args,
    trial,
    step: step === null ? undefined : asWritten(step),
    params,
  };
  const found = lookUp(offered as ValueMap, field);
  if (found !== undefined) return { value: found, trial };
  const known = flatten(offered as ValueMap).flatMap(([name, value]) => (value === undefined ? [] : name));
  throw new UserError(`${trial}, the best of ${run.name}, has only ${known.join(', ')}`);
}

function readMetric(run: RunFolder, name: string): Result {
  const { metrics, trial } = metricsOf(run);
  const reported = Object.entries(metrics).map(([name, value]) => ({ name, value }));
  const [found, rival] = matchName(name, reported).matches;
  if (found && !rival) return { value: asWritten(found.value), trial };
  const names = reported.slice(0, 50).map(({ name }) => name);
  throw new UserError(`${run.name} reported ${names.join(', ') || 'no metric'}`);
}

/** Those of its main job, of its only model, or else of its winner. */
function metricsOf(run: RunFolder): { metrics: Record<string, number>; trial?: string } {
  const job = mainJobs[run.spec.kind];
  if (job !== undefined) return { metrics: lastValues(latestVerdict(run, job)?.metrics ?? {}) };
  if (run.spec.kind === 'sweep') {
    const { trial } = winnerOf(run);
    return { metrics: readTrials(run.as('sweep')).find(({ key }) => key === trial)?.result?.atBest ?? {}, trial };
  }
  const rows = evaluationRows(run.as('eval'), []);
  if (rows.length > 1 && run.as('eval').spec.rankBy === undefined)
    throw new UserError(`${run.name} has ${rows.length} models, and no "metric" to choose one by`);
  const trial = rows.length > 1 ? winnerOf(run).trial : rows[0]?.model;
  return { metrics: rows.find(({ model }) => model === trial)?.metrics ?? {}, trial };
}

/** A metric has no type, and `--epochs=12.0` is refused where `--rate=12` is not. */
function asWritten(value: number): Value {
  return Number.isSafeInteger(value) ? BigInt(value) : value;
}
