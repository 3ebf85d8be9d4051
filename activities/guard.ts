import { ApplicationFailure, Context } from '@temporalio/activity';
import { UserError } from '../domain/errors.js';
import { explainFault } from '../store/faults.js';
import { FolderAway } from '../store/held-folders.js';

/** An activity for the run with the name `run`. */
export type Activity<Input, Output> = (input: { run: string } & Input) => Promise<Output>;

const leastHeartbeatGapMs = 2000;
/** How late a heartbeat may be, on a busy host, before its activity times out. */
const heartbeatSlackMs = 20_000;

/**
 * Gives an activity heartbeats, by which it also learns that it is no longer wanted, and one-line errors.
 * What the user must mend is final. Anything else, such as a full disk, is tried until it works.
 */
export function guard<Input, Output>(
  activity: (input: Input, signal: AbortSignal) => Output | Promise<Output>,
): (input: Input) => Promise<Output> {
  return async (input) => {
    const context = Context.current();
    const everyMs = Math.max(leastHeartbeatGapMs, (context.info.heartbeatTimeoutMs ?? 0) - heartbeatSlackMs);
    const heartbeats = setInterval(() => context.heartbeat(), everyMs);
    try {
      return await activity(input, context.cancellationSignal);
    } catch (error) {
      context.cancellationSignal.throwIfAborted();
      if (error instanceof ApplicationFailure) throw withoutStack(error);
      if (error instanceof UserError) throw withoutStack(ApplicationFailure.nonRetryable(error.message, 'UserError'));
      // A folder may be gone for good, so the looks for it slow down.
      if (error instanceof FolderAway) throw unlogged(error, 'Fault', Math.min(50_000, 500 * context.info.attempt));
      if (error instanceof Error && error.name === 'AbortError') throw unlogged(error, 'WaitEnded', 100);
      context.log.warn('An activity failed and will be tried again', { error });
      throw withoutStack(ApplicationFailure.retryable(explainFault(error), 'Fault'));
    } finally {
      clearInterval(heartbeats);
    }
  };
}

function unlogged({ message }: Error, type: string, nextRetryDelay: number): ApplicationFailure {
  return withoutStack(ApplicationFailure.create({ message, type, nextRetryDelay, category: 'BENIGN' }));
}

function withoutStack(failure: ApplicationFailure): ApplicationFailure {
  return Object.assign(failure, { stack: '' });
}
