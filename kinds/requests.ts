import { UserError } from '../domain/errors.js';
import { hasEnded, hasEndedEarly, nextPhase, type Phase, type Request, type RunEvent } from '../domain/lifecycle.js';
import type { RunFolder } from '../store/run-folder.js';
import { readTimetable } from '../store/timetable.js';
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

function eventFor(run: RunFolder, { type, argument = '' }: Request): RunEvent | Promise<RunEvent | undefined> {
  if (type === 'pause' || type === 'resume' || type === 'stop' || type === 'cancel') return { type };
  if (type === 'retry') return withFreshCode(run, planRetry(run, argument || undefined));
  const readerOf = ({ requests = {} }: KindHandler): RequestReader | undefined =>
    Object.hasOwn(requests, type) ? requests[type as OwnRequest] : undefined;
  const read = readerOf(handlerOf(run));
  if (read) return read(run, argument);

  if (type === 'setConcurrency' && !handlerOf(run).parts) throw new UserError(`${run.name} runs one job at a time.`);
  const [taker] = Object.entries(handlers).find(([, handler]) => readerOf(handler)) ?? [];
  throw taker ? run.wrongKind(taker) : new UserError('That is not a request that a run takes.');
}

/** What `retry` runs again: every failed job, or those of one unit that did not complete. */
export function planRetry(run: RunFolder, only?: string): RetryEvent {
  const handler = handlerOf(run);
  if (only !== undefined && !handler.retriesOne)
    throw new UserError(`${run.name} has no trials or evaluations to choose from. Give "retry" the run's name alone.`);
  const { units, keys, takesUpEndedRun } = handler.retry(run, only);
  const goesOn = takesUpEndedRun && only === undefined && hasEndedEarly(run.journal.controls().phase);
  if (units.length === 0 && !goesOn) throw new UserError(`${only ?? run.name} has nothing failed to run again.`);
  return { type: 'retry', units, attempts: keys.flatMap((key) => run.attempts(key).at(-1)?.id ?? []) };
}

/** A retry is how a fix gets in. While the run goes on, its other trials keep the code that they are compared by. */
async function withFreshCode(run: RunFolder, retry: RetryEvent): Promise<RetryEvent> {
  if (!run.spec.freezesCode) return retry;
  const { freezeCode } = await import('../store/code/freeze.js');
  const code = await freezeCode(run);
  return code === undefined ? retry : { ...retry, code, isForAll: hasEnded(run.journal.controls().phase) || undefined };
}
