import { liveAttempts } from '../batches.js';
import type { Presence } from '../presence.js';
import type { RunFolder } from '../run-folder.js';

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

export function liveJobs(run: RunFolder, presence: Presence | undefined): LiveJob[] {
  return liveAttempts(run).map((ref) => {
    const files = run.attempt(ref);
    const { wrapper, schedulerId, startedAt } = files.claim() ?? {};
    const state = wrapper === undefined ? 'waiting' : files.hasExitRecord() ? 'ended' : 'running';
    const reason = state === 'waiting' ? presence?.waiting[files.id] : undefined;
    return { job: ref.key, attempt: ref.attempt, state, reason, host: wrapper?.host, schedulerId, startedAt };
  });
}
