import { existsSync } from 'node:fs';
import { UserError } from '../domain/errors.js';
import { checkKey, keyFromUser, unitOf } from '../domain/jobs/keys.js';
import { hasEnded, nextPhase, type Phase, type Request, type RunEvent } from '../domain/lifecycle.js';
import { mostAtOnce } from '../domain/spec/fields.js';
import { planAfter, trialsInSpace, type SweepPlan } from '../domain/sweep/plan.js';
import { reasonToHalt, tallyOf } from '../domain/sweep/tally.js';
import { planRetry } from './retry.js';
import type { RunFolder } from './run-folder.js';
import { readTimetable } from './timetable.js';
import { addedPointPath, readTrials } from './trials.js';
import { recordStopOrder } from './units.js';

/** Asking for what is so already is no error. */
const alreadyDone: Partial<Record<Request['type'], Phase[]>> = {
  pause: ['paused'],
  resume: ['running'],
  stop: ['stopping', 'stopped'],
  cancel: ['cancelling', 'cancelled'],
};

/** Records a request in the run's folder, where its controller will find it. Throws if it cannot be met. */
export async function recordRequest(run: RunFolder, request: Request): Promise<void> {
  const { type, argument, id } = request;
  if (type === 'refresh' || (id !== undefined && run.journal.events().some((event) => event.id === id))) return;
  if (type === 'cancelTrial') return cancelTrial(run, keyFromUser(argument ?? ''));
  if (isBetweenTicks(run) && ['pause', 'stop', 'cancel'].includes(type)) await run.journal.append({ type: 'reopen' });
  if (await run.journal.append(eventFor(run, request), id)) return;

  const { phase } = run.journal.controls();
  if (alreadyDone[type]?.includes(phase) || (type === 'resume' && isBetweenTicks(run))) return;
  const more = run.spec.kind === 'sweep' ? '"retry" and "extend" give' : '"retry" gives';
  const advice = hasEnded(phase) ? `${more} it more to do.` : 'Wait for it to end.';
  throw new UserError(`${run.name} is ${phase}, so it cannot do that. ${advice}`);
}

/** Such a run has finished only for now, so it can still be told not to go on. */
function isBetweenTicks(run: RunFolder): boolean {
  return nextPhase(run.journal.controls().phase, { type: 'reopen' }) !== undefined && readTimetable(run) !== undefined;
}

function eventFor(run: RunFolder, { type, argument = '' }: Request): RunEvent {
  switch (type) {
    case 'pause':
    case 'resume':
    case 'stop':
    case 'cancel':
      return { type };
    case 'retry':
      return planRetry(run, argument || undefined);
    case 'extend':
      return { type, trials: checkExtension(run, readCount(argument, 1e9)) };
    case 'setConcurrency':
      if (run.spec.kind === 'job' || run.spec.kind === 'probe-train')
        throw new UserError(`${run.name} runs one job at a time.`);
      return { type: 'concurrency', limit: readCount(argument, mostAtOnce) };
    case 'addTrial':
      return { type: 'add', key: checkAddition(run, checkKey(argument)) };
    default:
      throw new UserError('That is not a request that a run takes.');
  }
}

function readCount(written: string, most: number): number {
  if (/^[1-9]\d*$/.test(written) && Number(written) <= most) return Number(written);
  throw new UserError(`Give a whole number from 1 to ${most}.`);
}

/** More trials overrule a halt only once it has ended the sweep. Before that, they would never be started. */
function planToGrow(run: RunFolder): SweepPlan {
  const plan = planAfter(run.as('sweep').spec, run.journal.events());
  if (hasEnded(run.journal.controls().phase)) return plan;
  const halt = reasonToHalt(tallyOf(readTrials(run), plan.rules), plan.rules);
  if (halt) throw new UserError(`${run.name} is ending: ${halt.reason} Ask again once it has ended.`);
  return plan;
}

function checkExtension(run: RunFolder, trials: number): number {
  const { spec } = run.as('sweep');
  const plan = planToGrow(run);
  const inSpace = trialsInSpace(spec, plan);
  if ((plan.cap ?? Infinity) < inSpace) return trials;
  if (inSpace === Infinity) throw new UserError(`${run.name} has no run_cap, so it goes on until you stop it.`);
  if (hasEnded(run.journal.controls().phase) && readTrials(run).length < inSpace) return trials;
  throw new UserError(
    `${run.name} covers all ${inSpace} trials of its space already. Add other values with "longhaul add".`,
  );
}

function checkAddition(run: RunFolder, key: string): string {
  const isNew = !planToGrow(run).added.includes(key);
  if (isNew && existsSync(addedPointPath(run, key))) return key;
  throw new UserError('No new values are recorded under that key. Use "longhaul add".');
}

async function cancelTrial(run: RunFolder, key: string): Promise<void> {
  const trial = readTrials(run.as('sweep')).find((trial) => trial.key === unitOf(key));
  if (trial === undefined)
    throw new UserError(`${run.name} has no ${unitOf(key)}. "longhaul export ${run.name}" lists its trials.`);
  if (trial.result === undefined)
    await recordStopOrder(run, trial.key, { state: 'cancelled', reason: 'cancelled by the user' });
  else if (trial.result.state !== 'cancelled') throw new UserError(`${trial.key} has ${trial.result.state} already.`);
}
