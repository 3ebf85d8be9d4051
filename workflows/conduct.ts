import {
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  condition,
  continueAsNew,
  isCancellation,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { PositionOf } from '../activities/kinds.js';
import type { Opened } from '../activities/runs/activities.js';
import { hasEnded, publicState, type Conclusion, type Request } from '../domain/lifecycle.js';
import type { Kind } from '../domain/spec/index.js';
import { Run } from './run.js';
import { raceAndCancel } from './scope.js';
import { statusQuery, type RunStatus } from './status.js';
import { Steering } from './steering.js';
import { asBadInput, wasDropped, stepsOf, userMessageOf } from './steps.js';
import { scheduleId, tick } from './tick.js';

export interface RunInput {
  /** The absolute path of the spec. A run that exists needs none. */
  spec?: string;
  /** Signals that the execution before this one had no time to record. */
  requests?: Request[];
}

type Procedure<K extends Kind> = (run: Run, position: PositionOf<K>) => Promise<Conclusion>;

/**
 * The frame around every kind of run: open it, follow its procedure, close it. The procedure starts from the position
 * that the run's folder gives, so it can be dropped at any point and begun again, with its jobs still running.
 */
export async function conduct<K extends Kind>(
  kind: K,
  input: RunInput | undefined,
  procedure: Procedure<K>,
): Promise<RunStatus> {
  const schedule = scheduleId();
  if (schedule !== undefined) return tick(kind, schedule, input?.spec);

  const name = workflowInfo().workflowId;
  const steering = new Steering(input?.requests);
  steering.listen();
  let details = (): object => ({});
  const status = (): RunStatus => {
    const { expectedPhase, controls, refusal } = steering;
    return { name, kind, state: publicState(expectedPhase), reason: controls.reason, refusal, ...details() };
  };
  setHandler(statusQuery, status, { description: "The run's state, progress and folder" });

  const opened = await open(name, kind, input?.spec, steering);
  const run = new Run(name, opened, steering);
  details = () => ({ dir: opened.dir, ...run.progress });
  const hasLeft = await seeThrough(run, steering, opened, () => procedure(run, opened.position as PositionOf<K>));
  if (!hasLeft) return continueAsNew({ requests: steering.requests });

  const { phase, reason } = steering.controls;
  if (phase === 'cancelled') throw new CancelledFailure(`${name} was cancelled.`);
  if (phase === 'failed') throw ApplicationFailure.nonRetryable(reason, 'RunFailed');
  return status();
}

/** Even a cancelled workflow has to find its jobs, to kill them. */
function open(name: string, kind: Kind, spec: unknown, steering: Steering): Promise<Opened> {
  return CancellationScope.nonCancellable(() =>
    steering.record((requests) => stepsOf(name).openRun({ kind, spec, requests })),
  ).catch(asBadInput);
}

/** Says whether the run is over. If not, it goes on from a fresh history, and on another host if its own is silent. */
async function seeThrough(
  run: Run,
  steering: Steering,
  opened: Opened,
  procedure: () => Promise<Conclusion>,
): Promise<boolean> {
  const isOver = (): boolean => hasEnded(steering.controls.phase);
  try {
    const conclusion = isOver() ? undefined : await follow(run, steering, opened, procedure);
    if (conclusion) await CancellationScope.nonCancellable(() => close(run, steering, conclusion));
    if (isOver()) await CancellationScope.nonCancellable(() => takeLeave(run, steering));
    return isOver();
  } catch (error) {
    if (wasDropped(error)) return false;
    throw error;
  }
}

/** Returns the procedure's conclusion, or nothing if it is to be begun again from a fresh history. */
async function follow(
  run: Run,
  steering: Steering,
  opened: Opened,
  procedure: () => Promise<Conclusion>,
): Promise<Conclusion | undefined> {
  const isCancelling = (): boolean => steering.controls.phase === 'cancelling';
  const isOutdated = (): boolean => {
    const { historyLength, continueAsNewSuggested } = workflowInfo();
    const { plan, phase } = steering.controls;
    return (
      plan > opened.controls.plan || hasEnded(phase) || historyLength > opened.historyLimit || continueAsNewSuggested
    );
  };
  const interruption = async (): Promise<Conclusion | undefined> => {
    await condition(() => isCancelling() || isOutdated(), '1 day', { summary: 'Go on from a fresh history each day' });
    if (isCancelling()) return { state: 'cancelled' };
    // The next execution counts the live jobs, and must not miss one that is being launched.
    await run.jobs.launches.close();
    return undefined;
  };

  try {
    const conclusion = await raceAndCancel(() => {
      const chores = [run.jobs.watch(), run.jobs.launches.serve(), steering.serve(run.steps), run.backgroundFailure];
      return [procedure(), interruption(), run.notices.serve(steering), ...chores];
    });
    if (isCancelling()) return { state: 'cancelled' };
    return steering.controls.plan > opened.controls.plan ? undefined : conclusion;
  } catch (error) {
    return isCancellation(error) ? { state: 'cancelled' } : { state: 'failed', reason: userMessageOf(error) };
  }
}

async function close({ steps }: Run, steering: Steering, conclusion: Conclusion): Promise<void> {
  const record = async (conclusion: Conclusion): Promise<void> => {
    await steering.catchUp(steps);
    const { revision } = steering.controls;
    // The run may have to wait for its last jobs, and a cancel must still reach them.
    const controls = await raceAndCancel(() => [steps.closeRun({ conclusion, revision }), steering.serve(steps)]);
    steering.learn({ controls });
  };
  await record(conclusion);
  // Continuing as new would forget that Temporal has cancelled the workflow.
  while (steering.controls.phase === 'cancelling') await record({ state: 'cancelled' });
}

/** Tells the user of the run's end, and hears the last signals, any of which may open it again. */
async function takeLeave({ steps, notices }: Run, steering: Steering): Promise<void> {
  await notices.send();
  while (hasEnded(steering.controls.phase) && steering.requests.length > 0) await steering.catchUp(steps);
}
