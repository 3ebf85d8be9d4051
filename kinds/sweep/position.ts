import { unitOf, type AttemptRef } from '../../domain/jobs/keys.js';
import { retryPolicy } from '../../domain/jobs/policy.js';
import { chosenConcurrency, startsAfresh } from '../../domain/lifecycle.js';
import { learnsFromResults } from '../../domain/search/index.js';
import { liveAttempts } from '../../store/batches.js';
import { latestVerdict, wasReopened } from '../../store/units.js';
import { stageOf, type SweepRun } from './plan-trial.js';
import { planAfter } from './rules/plan.js';
import type { StagePosition, SweepPosition, TrialRef } from './rules/position.js';
import { itemKeys, stageKey } from './rules/stage-keys.js';
import { tallyOf } from './rules/tally.js';
import { searchTrials } from './rules/trial.js';
import { pack } from './rules/unfinished.js';
import { readTrials } from './trials.js';

export function position(run: SweepRun): SweepPosition {
  const { cap, rules, concurrency = run.record.concurrency } = planAfter(run.spec, run.journal.events());
  const { confirm } = run.spec;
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
    cap: cap === undefined ? undefined : cap + trials.length - searchTrials(trials).length,
    concurrency,
    metric: run.spec.metric?.name,
    rules,
    tally: tallyOf(trials, rules),
    stages,
    fitsModel: learnsFromResults(run.spec.search),
    stopsEarly: run.spec.search.early_terminate !== undefined,
    confirmations: confirm && confirm.top * confirm.seeds,
    running: pack(unfinished.filter(isRunning)),
    waiting: pack(unfinished.filter((trial) => !isRunning(trial))),
  };
}

/** A sweep whose trials take turns has not chosen that, so it shares the host as any other does. */
export function sharing(run: SweepRun, key: string): 'waits' | 'exempt' {
  const isChosen = chosenConcurrency(run.journal.events()) !== undefined;
  return isChosen || (stageOf(run, key).concurrency ?? run.spec.concurrency) !== undefined ? 'exempt' : 'waits';
}

/** The stages before this one have passed, so the trial need not queue for a slot in them again. */
function stageReached(run: SweepRun, trial: string): number {
  const keys = run.spec.stages.map((stage) => stageKey(trial, stage));
  const counts = (last: AttemptRef): boolean => !(wasReopened(run, last) && startsAfresh(run.journal.events(), trial));
  const hasBegun = (key: string, index: number): boolean =>
    index === 0 ||
    [key, ...itemKeys(key, 1)].some((job) => run.attempts(job).slice(-1).some(counts)) ||
    latestVerdict(run, keys[index - 1] as string)?.outcome === 'succeeded';
  return keys.findLastIndex(hasBegun);
}
