import { groupBy } from '../domain/collections.js';
import { liveAttempts } from './batches.js';
import { readPresence } from './presence.js';
import type { RunFolder } from './run-folder.js';

export interface LiveJob {
  job: string;
  attempt: number;
  /** An `ended` job has its exit record, and waits for the controller to take it in. */
  state: 'waiting' | 'running' | 'ended';
  /** Why it waits. */
  reason?: string;
  host?: string;
  schedulerId?: string;
  startedAt?: number;
}

export function liveJobs(run: RunFolder, presence = readPresence(run)): LiveJob[] {
  return liveAttempts(run).map((ref) => {
    const files = run.attempt(ref);
    const { wrapper, schedulerId, startedAt } = files.claim() ?? {};
    const state = wrapper === undefined ? 'waiting' : files.hasExitRecord() ? 'ended' : 'running';
    const reason = state === 'waiting' ? presence?.waiting[files.id] : undefined;
    return { job: ref.key, attempt: ref.attempt, state, reason, host: wrapper?.host, schedulerId, startedAt };
  });
}

/** Jobs that wait for one reason take one line, so that no reason is crowded out. */
export function whyWaiting(jobs: readonly LiveJob[]): string[] {
  return groupBy(jobs, ({ reason }) => reason).map(([first, ...others]) => {
    const subject = `${first?.job} ${others.length > 0 ? `and ${others.length} more wait` : 'waits'}`;
    return first?.reason ? `${subject}: ${first.reason}` : subject;
  });
}
