import { UserError } from '../domain/errors.js';
import { hasEnded, hasEndedEarly, nextPhase, type Phase, type Request, type RunEvent } from '../domain/lifecycle.js';
import type { RunFolder } from '../store/run-folder.js';
import { readTimetable } from '../store/timetable.js';
import { checkBudgetLeft } from './budget.js';
import { handlerOf, handlers } from './index.js';
import type { KindHandler, OwnRequest, RequestReader } from './kind.js';

type RetryEvent = Extract<RunEvent, { type: 'retry' }>;

/** Asking for what is so already is no error. */
const alreadyDone: Partial<Record<Request['type'], Phase[]>> = {
  pause: ['paused'],
  resume: ['running'],
  stop: ['stopping', 'stopped'],
  cancel: ['cancelling', 'cancelled'],
};

/** Records a request in the run's folder, where its controller will find it. Throws if it cannot be met. */
export async function recordRequest(run: RunFolder, request: Request): Promise<void> {
  const { type, id } = request;
  if (type === 'refresh' || (id !== undefined && run.journal.events().some((event) => event.id === id))) return;
  if (isBetweenTicks(run) && ['pause', 'stop', 'cancel'].includes(type)) await run.journal.append({ type: 'reopen' });
  if (['retry', 'extend', 'addTrial'].includes(type) && hasEnded(run.journal.controls().phase)) checkBudgetLeft(run);
  const event = await eventFor(run, request);
  if (event === undefined || (await run.journal.append(event, id))) return;

  const { phase } = run.journal.controls();
  if (alreadyDone[type]?.includes(phase) || (type === 'resume' && isBetweenTicks(run))) return;
  const more = handlerOf(run).requests?.extend ? '"retry" and "extend" give' : '"retry" gives';
  const advice = hasEnded(phase) ? `${more} it more to do.` : 'Wait for it to end.';
  throw new UserError(`${run.name} is ${phase}, so it cannot do that. ${advice}`);
}

/** Such a run has finished only for now, so it can still be told not to go on. */
function isBetweenTicks(run: RunFolder): boolean {
  return nextPhase(run.journal.controls().phase, { type: 'reopen' }) !== undefined && readTimetable(run) !== undefined;
}

function eventFor(
  run: RunFolder,
  { type, argument = '', units, again }: Request,
): RunEvent | Promise<RunEvent | undefined> {
  if (type === 'pause' || type === 'resume' || type === 'stop' || type === 'cancel') return { type };
  if (type === 'retry') return withFreshCode(run, planRetry(run, units ?? (argument ? [argument] : []), again));
  const readerOf = ({ requests = {} }: KindHandler): RequestReader | undefined =>
    Object.hasOwn(requests, type) ? requests[type as OwnRequest] : undefined;
  const read = readerOf(handlerOf(run));
  if (read) return read(run, argument);

  if (type === 'setConcurrency' && !handlerOf(run).parts) throw new UserError(`${run.name} runs one job at a time.`);
  const [taker] = Object.entries(handlers).find(([, handler]) => readerOf(handler)) ?? [];
  throw taker ? run.wrongKind(taker) : new UserError('That is not a request that a run takes.');
}

/** What `retry` runs again: every failed job, or those of the units named that did not complete, or `again` all of theirs. */
export function planRetry(run: RunFolder, named: readonly string[] = [], again = false): RetryEvent {
  const handler = handlerOf(run);
  if (named.length > 0 && !handler.retriesOne)
    throw new UserError(`${run.name} has no trials or evaluations to choose from. Give "retry" the run's name alone.`);
  if (again && named.length === 0 && handler.retriesOne)
    throw new UserError(`--again runs finished work again, so name it: longhaul retry ${run.name} 7 12 --again`);
  const retries = (named.length > 0 ? named : [undefined]).map((only) => {
    const retry = handler.retry(run, only, again);
    const goesOn = retry.takesUpEndedRun && only === undefined && hasEndedEarly(run.journal.controls().phase);
    if (retry.units.length === 0 && !goesOn)
      throw new UserError(`${only ?? run.name} has nothing failed to run again.`);
    return retry;
  });
  const all = (list: 'units' | 'keys' | 'afresh'): string[] => [
    ...new Set(retries.flatMap((retry) => retry[list] ?? [])),
  ];
  const attempts = all('keys').flatMap((key) => run.attempts(key).at(-1)?.id ?? []);
  return { type: 'retry', units: all('units'), attempts, ...(all('afresh').length > 0 && { afresh: all('afresh') }) };
}

/** A retry is how a fix gets in. While the run goes on, its other trials keep the code that they are compared by. */
async function withFreshCode(run: RunFolder, retry: RetryEvent): Promise<RetryEvent> {
  if (!run.spec.freezesCode) return retry;
  const { freezeCode } = await import('../store/code/freeze.js');
  const code = await freezeCode(run);
  return code === undefined ? retry : { ...retry, code, isForAll: hasEnded(run.journal.controls().phase) || undefined };
}
