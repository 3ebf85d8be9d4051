import { unitOf } from '../../domain/jobs/keys.js';
import { retryPolicy, type RetryPolicy } from '../../domain/jobs/policy.js';
import type { Conclusion } from '../../domain/lifecycle.js';
import { learnsFromResults } from '../../domain/search/index.js';
import type { SweepSpec } from '../../domain/spec/sweep.js';
import { planAfter } from '../../domain/sweep/plan.js';
import { itemKeys, stageKey } from '../../domain/sweep/stage-keys.js';
import { reasonToHalt, tallyOf, type SweepRules, type Tally } from '../../domain/sweep/tally.js';
import { pack, type Packed } from '../../domain/sweep/unfinished.js';
import { liveAttempts } from '../../store/batches.js';
import { writeReceipt } from '../../store/receipt.js';
import { readTrials } from '../../store/trials.js';
import { latestVerdict } from '../../store/units.js';
import type { EndRecord, KindHandler } from '../kinds.js';
import { stopIfAmbiguous } from './ambiguity.js';
import { planTrialJob, stageOf, type SweepRun } from './plan-trial.js';
import { previewSweep } from './preview.js';
import { scoreTrial, type TrialRef } from './score.js';

export interface StagePosition {
  name?: string;
  fansOut: boolean;
  allowFailures: number;
  policy: RetryPolicy;
  /** With a limit come the keys of the jobs that count against it already. */
  limit?: { concurrency: number; live: string[] };
}

export interface SweepPosition {
  /** How many trials have values. */
  made: number;
  cap?: number;
  concurrency: number;
  /** Its name, for Temporal's UI. */
  metric?: string;
  rules: SweepRules;
  tally: Tally;
  stages: StagePosition[];
  /** A suggestion may then take a second. */
  fitsModel: boolean;
  stopsEarly: boolean;
  /** Trials with a job launched. */
  running: Packed;
  /** The other trials that have no result. */
  waiting: Packed;
}

export const sweepHandler: KindHandler<SweepSpec, SweepPosition> = {
  position,
  settingsOf: (run, key) => stageOf(run, key).job,
  planJob: planTrialJob,
  preview: previewSweep,
  close,
  watch: stopIfAmbiguous,
  pausesOnMismatch: true,
};

function position(run: SweepRun): SweepPosition {
  const { cap, rules, concurrency = run.record.concurrency } = planAfter(run.spec, run.journal.events());
  const live = liveAttempts(run).map(({ key }) => key);
  const trials = readTrials(run);
  const unfinished = trials
    .filter(({ result }) => result === undefined)
    .map(({ key, round }) => ({ key, round, stage: stageReached(run, key) }));
  const liveTrials = new Set(live.map(unitOf));
  // A trial between two jobs has none live, but is under way all the same.
  const isRunning = ({ key, round }: TrialRef): boolean =>
    liveTrials.has(key) || (round === 1 && run.jobKeys(key).length > 0);
  const stages = run.spec.stages.map((stage): StagePosition => {
    const { name, forEach, allowFailures, job } = stage;
    // A scheduler queues whatever it is given, but this host would start every item at once.
    const limit =
      stage.concurrency ??
      (forEach && job.backend.type === 'local' ? Math.max(concurrency, run.record.concurrency) : 0);
    const own = limit ? { concurrency: limit, live: live.filter((key) => stageOf(run, key) === stage) } : undefined;
    return { name, fansOut: forEach !== undefined, allowFailures, policy: retryPolicy(job), limit: own };
  });
  return {
    made: trials.length,
    cap,
    concurrency,
    metric: run.spec.metric?.name,
    rules,
    tally: tallyOf(trials, rules),
    stages,
    fitsModel: learnsFromResults(run.spec.search),
    stopsEarly: run.spec.search.early_terminate !== undefined,
    running: pack(unfinished.filter(isRunning)),
    waiting: pack(unfinished.filter((trial) => !isRunning(trial))),
  };
}

/** The stages before this one have passed, so the trial need not queue for a seat in them again. */
function stageReached(run: SweepRun, trial: string): number {
  const keys = run.spec.stages.map((stage) => stageKey(trial, stage));
  const hasBegun = (key: string, index: number): boolean =>
    index === 0 ||
    [key, ...itemKeys(key, 1)].some((job) => run.attempts(job).length > 0) ||
    latestVerdict(run, keys[index - 1] as string)?.outcome === 'succeeded';
  return keys.findLastIndex(hasBegun);
}

async function close(run: SweepRun, conclusion: Conclusion): Promise<EndRecord> {
  for (const trial of readTrials(run).filter(({ result }) => result === undefined)) await scoreTrial(run, trial);
  const trials = readTrials(run);
  if (run.spec.jobs.some(({ pin, outputs }) => pin.length + outputs.length > 0)) writeReceipt(run);
  if (conclusion.state === 'failed') {
    const first =
      trials.find(({ result }) => result?.isAmbiguous) ?? trials.find(({ result }) => result?.state === 'failed');
    const example = first ? ` ${first.key}: ${first.result?.reason}` : '';
    return { ...conclusion, reason: `${conclusion.reason}${example}`, job: first?.result?.job };
  }
  const { rules } = planAfter(run.spec, run.journal.events());
  const endedEarly = conclusion.state !== 'completed' || reasonToHalt(tallyOf(trials, rules), rules) !== undefined;
  return { ...conclusion, trials: endedEarly ? trials.length : undefined };
}
