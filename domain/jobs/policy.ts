import type { AttemptRef } from './keys.js';

export type Outcome =
  | 'succeeded'
  | 'failed'
  | 'timed-out'
  /** Ended from outside: by a wall limit, pre-emption or a signal. */
  | 'interrupted'
  /** Gone without a record. */
  | 'lost'
  /** Its wrapper never reached the command, so another attempt repeats nothing. */
  | 'unstarted'
  /** The backend will never start it. */
  | 'refused'
  | 'cancelled';

/** The little that a workflow needs to know about how an attempt ended. */
export interface Ending extends AttemptRef {
  outcome: Outcome;
  /** It changed nothing in its folder and reported nothing new. */
  stalled?: boolean;
  /** It asked to be started again, as a resumable job is. */
  requeued?: boolean;
  /** The user has since asked for the job to be run again. */
  reopened?: boolean;
  /** It was taken out of its queue, to be submitted again by an amended spec. */
  withdrawn?: boolean;
  /** The next attempt exists already, perhaps by a policy that has been amended since. */
  isFollowed?: boolean;
}

export interface RetryPolicy {
  retries: number;
  /** Only a resumable job has it. */
  maxRestarts?: number;
}

export const defaultMaxRestarts = 20;
export const mostStalls = 3;
const mostFalseStarts = 3;

export function retryPolicy(job: { retries: number; resumable?: { maxRestarts: number } }): RetryPolicy {
  return { retries: job.retries, maxRestarts: job.resumable?.maxRestarts };
}

export function wasCutShort({ outcome }: { outcome: Outcome }): boolean {
  return outcome === 'interrupted' || outcome === 'lost';
}

/** Whether a job whose attempts ended so, in order, gets another. */
export function deservesAnotherAttempt(all: readonly Ending[], { retries, maxRestarts }: RetryPolicy): boolean {
  if (all.at(-1)?.isFollowed || all.at(-1)?.withdrawn) return true;
  const endings = all.slice(all.findLastIndex((ending) => ending.reopened) + 1).filter(({ withdrawn }) => !withdrawn);
  const last = endings.at(-1);
  if (last === undefined) return true;
  const isRestart = (ending: Ending): boolean => ending.requeued ?? (maxRestarts !== undefined && wasCutShort(ending));
  const isFailure = (ending: Ending): boolean =>
    ['failed', 'timed-out'].includes(ending.outcome) || (wasCutShort(ending) && !isRestart(ending));

  if (last.outcome === 'unstarted')
    return endings.filter(({ outcome }) => outcome === 'unstarted').length < mostFalseStarts;
  if (isRestart(last))
    return endings.filter(isRestart).length <= (maxRestarts ?? defaultMaxRestarts) && !hasStalled(endings);
  return isFailure(last) && endings.filter(isFailure).length <= retries;
}

export function hasStalled(endings: readonly { stalled?: boolean }[]): boolean {
  return endings.length >= mostStalls && endings.slice(-mostStalls).every((ending) => ending.stalled);
}
