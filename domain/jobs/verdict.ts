import type { Measured } from '../metrics/stats.js';
import { wasCutShort, type Outcome } from './policy.js';
import type { Courses } from './progress.js';

/** Why a command was told to end, or was kept from starting. */
export type Why =
  | 'cancelled'
  | 'timeout'
  | 'budget'
  | 'wall-limit'
  /** The wrapper got a signal from outside, as on pre-emption. */
  | 'signal'
  /** Its turn came after the last moment at which it was worth starting. */
  | 'late'
  /** The spec was amended while it waited. */
  | 'amended'
  /** The watcher gave it up. */
  | 'abandoned';

export interface ExitRecord {
  code: number;
  why?: Why;
  endedAt: number;
}

/** What a backend knows of why a job died. */
export type Cause = 'out-of-memory' | 'preempted' | 'node-failure' | 'wall-limit';

export interface Judgement {
  outcome: Outcome;
  reason?: string;
  cause?: Cause;
  /** The script asked to be started again, through W&B's `mark_preempting`. */
  requeued?: boolean;
  withdrawn?: boolean;
}

/** How an attempt ended. It is written once, and everything after goes by it. Times are Unix milliseconds. */
export interface Verdict extends Judgement, Measured {
  argv?: string[];
  exitCode?: number;
  host?: string;
  schedulerId?: string;
  startedAt?: number;
  endedAt: number;
  /** Time in a scheduler's queue, in milliseconds. */
  queued?: number;
  /** SHA-256 by path in the job's folder. */
  outputs?: Record<string, string>;
  /** A stamp of each of the `outputs` that a failed attempt left, perhaps half written. */
  leftovers?: Record<string, string>;
  /** A digest of the job's files and metrics, to tell whether the next attempt got any further. */
  progress?: string;
  courses?: Courses;
  stalled?: boolean;
  /** It stalled by going over the same ground again. */
  startedOver?: boolean;
}

export interface Evidence {
  started: boolean;
  record?: ExitRecord;
  why?: Why;
  /** The backend's own account. It explains an ending, and never makes one a success. */
  account?: { reason?: string; cause?: Cause };
}

const judgementByWhy: Record<Why, Judgement> = {
  cancelled: { outcome: 'cancelled', reason: 'cancelled' },
  timeout: { outcome: 'timed-out', reason: 'ran past its timeout' },
  budget: { outcome: 'timed-out', reason: "reached the budget's deadline" },
  'wall-limit': { outcome: 'interrupted', reason: 'reached its wall limit', cause: 'wall-limit' },
  signal: { outcome: 'interrupted', reason: 'was interrupted by a signal' },
  late: { outcome: 'unstarted', reason: 'came up too late for its schedule' },
  amended: { outcome: 'unstarted', reason: 'was withdrawn, as the spec was amended', withdrawn: true },
  abandoned: { outcome: 'lost', reason: 'vanished without an exit record' },
};

const signalNames: Record<number, string> = {
  1: 'HUP',
  2: 'INT',
  4: 'ILL',
  6: 'ABRT',
  7: 'BUS',
  8: 'FPE',
  9: 'KILL',
  10: 'USR1',
  11: 'SEGV',
  12: 'USR2',
  13: 'PIPE',
  15: 'TERM',
};

export function judge({ started, record, why: noted, account = {} }: Evidence): Judgement {
  // A record with no reason was made before anyone asked the command to end.
  const why = record && (record.why === undefined || noted !== 'cancelled') ? record.why : (noted ?? 'abandoned');
  const explained = (judgement: Judgement): Judgement => ({
    ...judgement,
    reason: account.reason === undefined ? judgement.reason : `${judgement.reason}: ${account.reason}`,
    cause: account.cause ?? judgement.cause,
  });

  if (why !== undefined && why !== 'signal' && why !== 'abandoned') return judgementByWhy[why];
  if (!started) return explained({ outcome: 'unstarted', reason: 'never started' });
  const own = why === undefined ? judgeExit(record?.code ?? 0) : judgementByWhy[why];
  if (own.outcome === 'succeeded') return own;
  if (account.cause === undefined) return why === undefined ? own : explained(own);
  // Going on with the same memory would only end the same way.
  return explained({ ...own, outcome: account.cause === 'out-of-memory' ? 'failed' : 'interrupted' });
}

/** What a script has told W&B's client of its own end counts, as it does under W&B's agent. */
export function withScriptsWord(judgement: Judgement, said: { exitCode?: number; isPreempting?: boolean }): Judgement {
  const { exitCode = 0, isPreempting } = said;
  const judged: Judgement =
    judgement.outcome === 'succeeded' && exitCode !== 0
      ? { outcome: 'failed', reason: `ended its W&B run with exit_code=${exitCode}` }
      : judgement;
  const wasPreempted = (judged.outcome === 'failed' && judged.cause === undefined) || wasCutShort(judged);
  if (!isPreempting || !wasPreempted) return judged;
  return {
    outcome: 'interrupted',
    reason: `called mark_preempting and ${judged.reason}`,
    cause: 'preempted',
    requeued: true,
  };
}

function judgeExit(code: number): Judgement {
  if (code === 0) return { outcome: 'succeeded' };
  const signal = signalNames[code - 128];
  const hint = signal
    ? `killed by SIG${signal}`
    : { 126: 'the program is not executable', 127: 'program not found' }[code];
  return { outcome: 'failed', reason: `exited with code ${code}${hint ? ` (${hint})` : ''}` };
}
