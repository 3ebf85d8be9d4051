import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  isCancellation,
  scheduleActivity,
  scheduleLocalActivity,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { describeStep } from './describe.js';

/** The activities of one run, called without its name. */
export type Steps = {
  [Name in keyof Activities]: (...input: InputOf<Parameters<Activities[Name]>[0]>) => ReturnType<Activities[Name]>;
};

type InputOf<Input> = keyof Input extends 'run' ? [] : [Omit<Input, 'run'>];

/** What Temporal's UI shows beside each step. */
const summaries: Record<keyof Activities, string> = {
  openRun: 'Find where the run stands, from its folder',
  reopenRun: 'Look for anything new since the last tick',
  recordRequests: 'Record what was asked of the run',
  verifyDigests: 'Check the pinned files',
  digestOutputs: 'Digest the outputs',
  writeReceipt: 'Write the receipt',
  closeRun: 'Clear up, and record how the run ended',
  launchJobs: 'Launch jobs, or re-attach to them',
  watchJobs: 'Wait for jobs to end',
  suggestTrials: 'Choose values for the next trials',
  listItems: "Match a stage's for_each",
  scoreTrials: 'Score finished trials',
  pruneTrials: 'Watch learning curves for trials to stop early',
  readMeasurements: "Check the probe's measurements",
  chooseSchedule: 'Fit the training schedule to the time left',
  findModels: 'Find the models that have settled, and digest them',
  scoreModels: "Record the models' results",
  importGames: 'Import earlier games',
  awaitArrivals: 'Wait for a model to come or go, or for a pair asked for by hand',
  rateModels: 'Refit the ratings',
  judgeChallengers: 'Test the challenger against the champion',
  queuePairs: "Queue new models' pairs, and refill from the ratings",
  startPairs: 'Take the next pairs from the queue',
  takeInPairs: 'Take in the games of finished pairs',
  listNotices: 'See what the notify command has yet to be told',
  clearNotices: 'Clear up after the notify command',
};

const common = {
  startToCloseTimeout: '2 days',
  retry: { initialInterval: '100ms', maximumInterval: '5s' },
  cancellationType: ActivityCancellationType.TRY_CANCEL,
} as const;

export function stepsOf(run: string, hostQueue?: string): Steps {
  return stepsBy(run, (name, input, summary) =>
    scheduleActivity(name, [input], {
      ...common,
      summary,
      taskQueue: hostQueue,
      scheduleToStartTimeout: hostQueue === undefined ? undefined : '15s',
      // Every step is idempotent and sends heartbeats, so a dead worker shows by its silence and not by the clock.
      heartbeatTimeout: '20s',
    }),
  );
}

/** The same steps as local activities, which spare a round trip to the server. They must be brief, and launch nothing. */
export function localStepsOf(run: string): Steps {
  let last: Promise<unknown> = Promise.resolve();
  return stepsBy(run, (name, input, summary) => {
    // One at a time, since a replay may deliver together the results of two that ended apart.
    const result = last.then(() => scheduleLocalActivity(name, [input], { ...common, summary }));
    last = result.catch(() => undefined);
    return result;
  });
}

function stepsBy(run: string, schedule: (name: string, input: object, summary: string) => Promise<unknown>): Steps {
  const steps = Object.entries(summaries).map(([name, summary]) => [
    name,
    (input?: object) => schedule(name, { ...input, run }, describeStep(summary, { ...input, run })),
  ]);
  return Object.fromEntries(steps) as Steps;
}

/** Whether Temporal gave a step up for no fault of the run's, as when the one host that could take it is silent. */
export function wasDropped(error: unknown): boolean {
  return error instanceof ActivityFailure && !isCancellation(error) && mendableCause(error) === undefined;
}

/** The message of a step that failed for a cause that only the user can mend. Any other error is thrown on. */
export function userMessageOf(error: unknown): string {
  const cause = mendableCause(error);
  if (cause === undefined) throw error;
  return cause.message;
}

function mendableCause(error: unknown): ApplicationFailure | undefined {
  const cause = error instanceof ActivityFailure ? error.cause : error;
  return cause instanceof ApplicationFailure && cause.type === 'UserError' ? cause : undefined;
}

/** Fails the workflow with the message of a step that was given a bad spec or name. */
export function asBadInput(error: unknown): never {
  throw ApplicationFailure.nonRetryable(userMessageOf(error), 'BadInput');
}
