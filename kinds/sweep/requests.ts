import { existsSync } from 'node:fs';
import { UserError } from '../../domain/errors.js';
import { checkKey, keyFromUser, trialNumber, unitOf } from '../../domain/jobs/keys.js';
import { hasEnded } from '../../domain/lifecycle.js';
import type { SweepSpec } from '../../domain/spec/sweep.js';
import { didNotSucceed, recordStopOrder, wasCleaned } from '../../store/units.js';
import { readCount, setConcurrency } from '../counts.js';
import type { KindHandler, Retry } from '../kind.js';
import type { SweepRun } from './plan-trial.js';
import { planAfter, trialsInSpace, type SweepPlan } from './rules/plan.js';
import { stageKey } from './rules/stage-keys.js';
import { reasonToHalt, tallyOf } from './rules/tally.js';
import { searchTrials, type Trial } from './rules/trial.js';
import { addedPointPath, readTrials } from './trials.js';

export const sweepRequests: KindHandler<SweepSpec>['requests'] = {
  setConcurrency,
  extend: (run, count) => ({ type: 'extend', trials: checkExtension(run, readCount(count, 1e9)) }),
  addTrial: (run, key) => ({ type: 'add', key: checkAddition(run, checkKey(key)) }),
  cancelTrial: (run, typed) => cancelTrial(run, keyFromUser(typed)),
};

/** More trials overrule a halt only once it has ended the sweep. Before that, they would never be started. */
function planToGrow(run: SweepRun): SweepPlan {
  const plan = planAfter(run.spec, run.journal.events());
  if (hasEnded(run.journal.controls().phase)) return plan;
  const halt = reasonToHalt(tallyOf(readTrials(run), plan.rules), plan.rules);
  if (halt) throw new UserError(`${run.name} is ending: ${halt.reason} Ask again once it has ended.`);
  return plan;
}

function checkExtension(run: SweepRun, trials: number): number {
  const { spec } = run;
  const plan = planToGrow(run);
  const [made, inSpace] = [searchTrials(readTrials(run)).length, trialsInSpace(spec, plan, readTrials(run))];
  // run_cap may have been amended to fewer trials than had been made.
  const cap = plan.cap === undefined ? Infinity : Math.max(plan.cap, made);
  if (cap < inSpace) return trials + cap - (plan.cap as number);
  if (inSpace === Infinity) throw new UserError(`${run.name} has no run_cap, so it goes on until you stop it.`);
  if (hasEnded(run.journal.controls().phase) && made < inSpace) return trials;
  throw new UserError(
    `${run.name} covers all ${inSpace} trials of its space already. Widen it with "longhaul amend", or add other values with "longhaul add".`,
  );
}

function checkAddition(run: SweepRun, key: string): string {
  const isNew = !planToGrow(run).added.includes(key);
  if (isNew && existsSync(addedPointPath(run, key))) return key;
  throw new UserError('No new values are recorded under that key. Use "longhaul add".');
}

async function cancelTrial(run: SweepRun, key: string): Promise<undefined> {
  const trial = readTrials(run).find((trial) => trial.key === unitOf(key));
  if (trial === undefined)
    throw new UserError(`${run.name} has no ${unitOf(key)}. "longhaul export ${run.name}" lists its trials.`);
  if (trial.result === undefined)
    await recordStopOrder(run, trial.key, { state: 'cancelled', reason: 'cancelled by the user' });
  else if (trial.result.state !== 'cancelled') throw new UserError(`${trial.key} has ${trial.result.state} already.`);
}

/** Every failed trial, or one that did not complete. */
export function trialsToRetry(run: SweepRun, typed?: string, again = false): Retry {
  const only = typed && keyFromUser(typed);
  const isWanted = ({ key, result }: Trial): boolean =>
    only === undefined
      ? result?.state === 'failed'
      : key === unitOf(only) && result !== undefined && (again || result.state !== 'completed');
  const trials = readTrials(run).filter((trial) => !trial.isUnknown && isWanted(trial));
  if (only && trials.length === 0)
    throw new UserError(
      `${only} ${readTrials(run)[trialNumber(only) - 1]?.result ? 'has nothing failed to run again. --again runs it all the same.' : 'has not ended, or is no trial of this sweep.'}`,
    );
  // A later stage cannot go on from outputs that have been cleaned away.
  const afresh = new Set(trials.map(({ key }) => key).filter((key) => again || wasCleaned(run, key)));
  const keys = trials.flatMap((trial) => (afresh.has(trial.key) ? run.jobKeys(trial.key) : jobsOfTrial(run, trial)));
  return { units: trials.map(({ key }) => key), keys, afresh: [...afresh] };
}

/** The jobs that failed in the last stage that ran, or all of them if it was what they left that fell short. */
export function jobsOfTrial(run: SweepRun, { key, result }: Trial): string[] {
  const keys =
    run.spec.stages.map((stage) => run.jobKeys(stageKey(key, stage))).findLast((keys) => keys.length > 0) ?? [];
  const failed = keys.filter((key) => didNotSucceed(run, key));
  return failed.length > 0 || result?.state !== 'failed' || result.isLost ? failed : keys;
}
