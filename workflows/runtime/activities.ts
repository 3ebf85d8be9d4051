import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  isCancellation,
  scheduleActivity,
  scheduleLocalActivity,
} from '@temporalio/workflow';
import type { JobActivities } from '../../activities/jobs/activities.js';
import type { NoticeActivities } from '../../activities/notices.js';
import type { RunActivities } from '../../activities/runs/activities.js';
import { describeActivity } from './describe.js';

/** Activities as one run calls them, without its name. */
export type Calls<A> = {
  [Name in keyof A]: A[Name] extends (input: infer Input) => infer Result
    ? (...input: keyof Input extends 'run' ? [] : [Omit<Input, 'run'>]) => Result
    : never;
};

/** What Temporal's UI shows beside each activity. */
export type Summaries<A> = Record<keyof A, string>;

export type Schedule = (name: string, input: object, summary: string) => Promise<unknown>;

const common = {
  startToCloseTimeout: '2 days',
  retry: { initialInterval: '100ms', maximumInterval: '5s' },
  cancellationType: ActivityCancellationType.TRY_CANCEL,
} as const;

/**
 * These wait for as long as the run does, and Temporal Cloud bills their heartbeats. A dead worker's successor does not
 * wait for the timeout, and a silent host shows by the watch alone.
 */
const heartbeatTimeouts: Record<string, '60s' | '5m'> = {
  watchJobs: '60s',
  pruneTrials: '5m',
  awaitArrivals: '5m',
  awaitModels: '5m',
  awaitSteps: '5m',
};

export function onQueue(hostQueue?: string): Schedule {
  return (name, input, summary) =>
    scheduleActivity(name, [input], {
      ...common,
      summary,
      taskQueue: hostQueue,
      scheduleToStartTimeout: hostQueue === undefined ? undefined : '15s',
      // Every activity is idempotent and sends heartbeats, so a dead worker shows by its silence and not by the clock.
      heartbeatTimeout: heartbeatTimeouts[name] ?? '20s',
    });
}

/** As local activities, which spare a round trip to the server. They must be brief, and launch nothing. */
export function locally(): Schedule {
  let last: Promise<unknown> = Promise.resolve();
  return (name, input, summary) => {
    // One at a time, since a replay may deliver together the results of two that ended apart.
    const result = last.then(() => scheduleLocalActivity(name, [input], { ...common, summary }));
    last = result.catch(() => undefined);
    return result;
  };
}

export function callsOf<A>(run: string, summaries: Summaries<A>, schedule = onQueue()): Calls<A> {
  const calls = Object.entries<string>(summaries).map(([name, summary]) => [
    name,
    (input: object = {}) => schedule(name, { ...input, run }, describeActivity(summary, input)),
  ]);
  return Object.fromEntries(calls) as Calls<A>;
}

type Shared = RunActivities & JobActivities & NoticeActivities;

/** The activities that every kind of run has. */
export type Activities = Calls<Shared>;

export function activitiesOf(run: string, hostQueue?: string): Activities {
  return callsOf<Shared>(run, sharedSummaries, onQueue(hostQueue));
}

const sharedSummaries: Summaries<Shared> = {
  openRun: 'Find where the run stands, from its folder',
  reopenRun: 'Look for anything new since the last tick',
  recordRequests: 'Record what was asked of the run',
  digestOutputs: 'Digest the outputs',
  writeReceipt: 'Write the receipt',
  closeRun: 'Clear up, and record how the run ended',
  admitUnits: 'See how many more fit in the budget',
  launchJobs: 'Launch jobs, or re-attach to them',
  watchJobs: 'Wait for jobs to end',
  listNotices: 'See what the notify command has yet to be told',
  clearNotices: 'Clear up after the notify command',
};

/** Whether Temporal gave an activity up for no fault of the run's, as when the one host that could take it is silent. */
export function wasDropped(error: unknown): boolean {
  return error instanceof ActivityFailure && !isCancellation(error) && mendableCause(error) === undefined;
}

/** The message of an activity that failed for a cause that only the user can mend. Any other error is thrown on. */
export function userMessageOf(error: unknown): string {
  const cause = mendableCause(error);
  if (cause === undefined) throw error;
  return cause.message;
}

function mendableCause(error: unknown): ApplicationFailure | undefined {
  const cause = error instanceof ActivityFailure ? error.cause : error;
  return cause instanceof ApplicationFailure && cause.type === 'UserError' ? cause : undefined;
}

/** Fails the workflow with the message of an activity that was given a bad spec or name. */
export function asBadInput(error: unknown): never {
  throw ApplicationFailure.nonRetryable(userMessageOf(error), 'BadInput');
}
