import { ApplicationFailure, Context } from '@temporalio/activity';
import { UserError } from '../domain/errors.js';
import { explainFault } from '../store/faults.js';
import { FolderAway } from '../store/held-folders.js';

/** An activity for the run with the name `run`. */
export type Activity<Input, Output> = (input: { run: string } & Input) => Promise<Output>;

const heartbeatEveryMs = 2000;

/**
 * Gives an activity heartbeats, by which it also learns that it is no longer wanted, and one-line errors.
 * What the user must mend is final. Anything else, such as a full disk, is tried until it works.
 */
export function guard<Input, Output>(
  activity: (input: Input, signal: AbortSignal) => Output | Promise<Output>,
): (input: Input) => Promise<Output> {
  return async (input) => {
    const context = Context.current();
    const heartbeats = setInterval(() => context.heartbeat(), heartbeatEveryMs);
    try {
      return await activity(input, context.cancellationSignal);
    } catch (error) {
      context.cancellationSignal.throwIfAborted();
      if (error instanceof UserError) throw withoutStack(ApplicationFailure.nonRetryable(error.message, 'UserError'));
      if (error instanceof FolderAway) throw withoutStack(waitForFolder(error, context.info.attempt));
      context.log.warn('An activity failed and will be tried again', { error });
      throw withoutStack(ApplicationFailure.retryable(explainFault(error), 'Fault'));
    } finally {
      clearInterval(heartbeats);
    }
  };
}

/** It may be gone for good, so the looks slow down, and are not logged. */
function waitForFolder({ message }: FolderAway, attempt: number): ApplicationFailure {
  return ApplicationFailure.create({ message, type: 'Fault', nextRetryDelay: Math.min(50_000, 500 * attempt) });
}

function withoutStack(failure: ApplicationFailure): ApplicationFailure {
  return Object.assign(failure, { stack: '' });
}
