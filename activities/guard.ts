import { ApplicationFailure, Context } from '@temporalio/activity';
import { UserError } from '../domain/errors.js';
import { explainFault } from '../store/faults.js';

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
      context.log.warn('An activity failed and will be tried again', { error });
      throw withoutStack(ApplicationFailure.retryable(explainFault(error), 'Fault'));
    } finally {
      clearInterval(heartbeats);
    }
  };
}

function withoutStack(failure: ApplicationFailure): ApplicationFailure {
  return Object.assign(failure, { stack: '' });
}
