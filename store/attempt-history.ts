import { statSync } from 'node:fs';
import type { Outcome } from '../domain/jobs/policy.js';
import type { AttemptFiles } from './attempt.js';
import { readPresence } from './presence.js';
import type { RunFolder } from './run-folder.js';

/** What became of one attempt, so far. Times are Unix milliseconds. */
export interface AttemptHistory {
  job: string;
  attempt: number;
  /** An `ended` attempt has its exit record, and waits for the controller to take it in. */
  state: Outcome | 'waiting' | 'running' | 'ended';
  /** Why it waits, or why it ended. */
  reason?: string;
  host?: string;
  schedulerId?: string;
  queuedAt: number;
  startedAt?: number;
  endedAt?: number;
}

export function attemptHistory(run: RunFolder, key: string): AttemptHistory[] {
  return run.attempts(key).map((files) => {
    const { state, reason, host, schedulerId, queued = 0, startedAt, endedAt } = factsOf(run, files);
    const queuedAt = startedAt === undefined ? Math.min(writtenAt(files), endedAt ?? Infinity) : startedAt - queued;
    return { job: key, attempt: files.attempt, state, reason, host, schedulerId, queuedAt, startedAt, endedAt };
  });
}

type Facts = Omit<AttemptHistory, 'job' | 'attempt' | 'queuedAt'> & { queued?: number };

function factsOf(run: RunFolder, files: AttemptFiles): Facts {
  const verdict = files.verdict();
  if (verdict) return { ...verdict, state: verdict.outcome };
  const claim = files.claim();
  if (claim?.wrapper === undefined) return { state: 'waiting', reason: readPresence(run)?.waiting[files.id] };
  const endedAt = files.exitRecord()?.endedAt;
  return { ...claim, state: endedAt === undefined ? 'running' : 'ended', host: claim.wrapper.host, endedAt };
}

/** An attempt's script is written just before it is submitted. */
function writtenAt({ script }: AttemptFiles): number {
  return statSync(script, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
}
