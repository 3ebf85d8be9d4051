import pMap from 'p-map';
import { trialNumber } from '../../domain/jobs/keys.js';
import type { Verdict } from '../../domain/jobs/verdict.js';
import { loosened } from '../../domain/metrics/names.js';
import type { Measured } from '../../domain/metrics/stats.js';
import type { Stage } from '../../domain/spec/stages.js';
import { nearestWord } from '../../domain/text.js';
import { describeDamage } from '../../store/damage.js';
import { explainFailure, readStopOrder } from '../../store/units.js';
import { noSuchJob } from '../job-plan.js';
import { verdictToScore } from '../remeasure.js';
import { matchItems, mostItems } from './fan-out.js';
import { planTrialJob, type SweepRun } from './plan-trial.js';
import type { Gap } from './rules/objectives.js';
import type { TrialRef } from './rules/position.js';
import { hasPassed, itemKeys, stageKey } from './rules/stage-keys.js';
import { meanOfItems, measuresOf, type TrialMeasures } from './rules/stage-metrics.js';
import { toScore, type Score } from './rules/tally.js';
import type { Trial, TrialResult } from './rules/trial.js';
import { itemsPath, readItems, readNewTrials, recordResult } from './trials.js';

type Shortfall = Pick<TrialResult, 'state' | 'reason' | 'blameless' | 'job' | 'isAmbiguous'>;

/** Records the result of a trial that has no more jobs to run. */
export async function scoreTrial(live: SweepRun, { key, round }: TrialRef): Promise<Score> {
  const run = live.asOf();
  const trial = readNewTrials(run)[trialNumber(key) - 1];
  if (trial?.key !== key || !Number.isSafeInteger(round)) throw noSuchJob(run);
  return toScore(trial, await recordResult(run, key, round, await resultOf(run, trial)));
}

/** What the trial's jobs come to, by the spec that `run` is held to. */
export async function resultOf(run: SweepRun, { key, params }: Trial): Promise<TrialResult> {
  const stages: Measured[] = [];
  const verdicts: Verdict[] = [];
  let shortfall: Shortfall | undefined;
  for (const stage of run.spec.stages) {
    const own = stageKey(key, stage);
    const keys = stage.forEach === undefined ? [own] : itemKeys(own, readItems(run, own)?.length ?? 0);
    const jobs = await pMap(keys, async (key) => ({ key, verdict: await verdictToScore(run, key, planTrialJob) }), {
      concurrency: 4,
    });
    const ended = jobs.flatMap(({ verdict }) => verdict ?? []);
    stages.push(
      ...(stage.forEach === undefined ? ended : [meanOfItems(ended.filter(({ outcome }) => outcome === 'succeeded'))]),
    );
    for (const verdict of ended) verdicts.push(verdict);
    shortfall = keys.length === 0 ? await explainNoItems(run, own, stage) : stageShortfall(run, stage, jobs);
    if (shortfall) break;
  }

  const { gap, ...measures } = measuresOf(stages, run.spec, params);
  return {
    state: 'completed',
    ...(shortfall ?? unscored(run, key, measures, gap)),
    ...measures,
    startedAt: firstStart(run, stageKey(key, run.spec.stages[0] ?? {})),
    endedAt: verdicts.reduce((latest, { endedAt }) => Math.max(latest, endedAt), 0) || Date.now(),
  };
}

function firstStart(run: SweepRun, key: string): number | undefined {
  const starts = run.attempts(key).map((attempt) => attempt.verdict()?.startedAt);
  return starts.find((at) => at !== undefined);
}

/** Why a trial whose jobs all succeeded has no score, if it has none. */
function unscored(run: SweepRun, key: string, { metrics }: TrialMeasures, gap?: Gap): Shortfall | undefined {
  if (gap === undefined) return undefined;
  const { ambiguity, flaw, missing = '' } = gap;
  const setting = missing === run.spec.metric?.name && !run.spec.metrics ? 'metric.name' : 'the name in the spec';
  return {
    state: 'failed',
    reason: ambiguity ?? flaw ?? neverReported(missing, Object.keys(metrics), setting),
    job: run.jobKeys(stageKey(key, run.spec.stages.at(-1) ?? {})).at(-1),
    isAmbiguous: ambiguity !== undefined || undefined,
  };
}

function stageShortfall(
  run: SweepRun,
  stage: Stage,
  jobs: { key: string; verdict?: Verdict }[],
): Shortfall | undefined {
  const unfinished = jobs.find(({ verdict }) => verdict === undefined || verdict.outcome === 'cancelled');
  if (unfinished) return calledOff(run, unfinished.key);
  const failed = jobs.filter(({ verdict }) => verdict?.outcome !== 'succeeded');
  const [first] = failed;
  if (first === undefined || hasPassed(stage, jobs.length, failed.length)) return undefined;

  const count = stage.forEach === undefined ? '' : `: ${failed.length} of ${jobs.length} items failed, and the first`;
  const subject = stage.name === undefined ? '' : `${stage.name}${count} `;
  const blameless = failed.every(({ verdict }) => verdict?.outcome !== 'failed' && verdict?.outcome !== 'timed-out');
  return {
    state: 'failed',
    reason: subject + explainFailure(run, first.key),
    job: first.key,
    blameless: blameless || undefined,
  };
}

async function explainNoItems(run: SweepRun, key: string, { name, forEach }: Stage): Promise<Shortfall> {
  if (readItems(run, key)) return { state: 'failed', reason: describeDamage(itemsPath(run, key)), blameless: true };
  const matches = (await matchItems(run, key)).length;
  if (matches > 0 && matches <= mostItems) return calledOff(run, key);
  const found = matches === 0 ? 'nothing' : `more than ${mostItems} paths`;
  return { state: 'failed', reason: `${name}: for_each "${forEach}" matched ${found} in \${trial_dir}` };
}

function calledOff(run: SweepRun, key: string): Shortfall {
  const { state = 'cancelled', reason = 'the run ended first', isAmbiguous } = readStopOrder(run, key) ?? {};
  return { state, reason, isAmbiguous, job: isAmbiguous ? key : undefined };
}

function neverReported(name: string, reported: string[], setting: string): string {
  const remedy = `print ${name}=VALUE, or say where it is with metrics_pattern or metrics_from ("longhaul metrics FILE" shows what is read)`;
  if (reported.length === 0) return `never reported ${name}, or any other metric: ${remedy}`;
  const nearest =
    nearestWord(name, reported) ?? reported.find((other) => loosened(other).endsWith(` ${loosened(name)}`));
  const listed = reported.slice(0, 50).join(', ') + (reported.length > 50 ? ', ...' : '');
  const advice =
    nearest === undefined ? `. Set ${setting} to one of those, ${remedy}` : ` (should ${setting} be ${nearest}?)`;
  return `never reported ${name}; it reported ${listed}${advice}`;
}
