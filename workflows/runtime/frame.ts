import {
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  condition,
  continueAsNew,
  isCancellation,
  patched,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { Opened } from '../../activities/runs/activities.js';
import { publicState, type Conclusion, type Request } from '../../domain/lifecycle.js';
import type { Kind } from '../../domain/spec/index.js';
import { asBadInput, wasDropped, activitiesOf, userMessageOf } from './activities.js';
import { finish, type WindDown } from './finish.js';
import { Run } from './run.js';
import { raceAndCancel } from './scope.js';
import { statusQuery, type RunStatus } from './status.js';
import { Steering, type SignalCounts } from './steering.js';
import { scheduleId, tick } from './tick.js';

export interface RunInput {
  /** The absolute path of the spec. A run that exists needs none. */
  spec?: string;
  /** Signals that the execution before this one had no time to record. */
  requests?: Request[];
  /** How many signals the executions before this one had. */
  signals?: SignalCounts;
}

type Procedure<Position> = (run: Run, position: Position) => Promise<Conclusion>;

/**
 * The frame around every kind of run: open it, follow its procedure, close it. The procedure starts from the position
 * that the run's folder gives, so it can be dropped at any point and begun again, with its jobs still running.
 */
export async function inFrame<Position>(
  kind: Kind,
  input: RunInput | undefined,
  procedure: Procedure<Position>,
  windDown?: WindDown,
): Promise<RunStatus> {
  const schedule = scheduleId();
  if (schedule !== undefined) return tick(kind, schedule, input?.spec);

  const name = workflowInfo().workflowId;
  const steering = new Steering(input?.requests, input?.signals);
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
  const hasLeft = await runToEnd(run, steering, opened, () => procedure(run, opened.position as Position), windDown);
  if (!hasLeft) return continueAsNew({ requests: steering.requests, signals: steering.signals });

  const { phase, reason } = steering.controls;
  if (phase === 'cancelled') throw new CancelledFailure(`${name} was cancelled.`);
  if (phase === 'failed') throw ApplicationFailure.nonRetryable(reason, 'RunFailed');
  return status();
}

/** Even a cancelled workflow has to find its jobs, to kill them. */
function open(name: string, kind: Kind, spec: unknown, steering: Steering): Promise<Opened> {
  return CancellationScope.nonCancellable(() =>
    steering.record((requests) => activitiesOf(name).openRun({ kind, spec, requests })),
  ).catch(asBadInput);
}

/** Says whether the run is over. If not, it goes on from a fresh history, and on another host if its own is silent. */
async function runToEnd(
  run: Run,
  steering: Steering,
  opened: Opened,
  procedure: () => Promise<Conclusion>,
  windDown?: WindDown,
): Promise<boolean> {
  try {
    const conclusion = steering.isOver || opened.isDamaged ? undefined : await follow(run, steering, opened, procedure);
    await CancellationScope.nonCancellable(() => finish(run, steering, conclusion, windDown));
    return steering.isOver;
  } catch (error) {
    if (wasDropped(error)) return false;
    throw error;
  }
}

/** Returns the procedure's conclusion, or nothing if it is cancelled or is to be begun again from a fresh history. */
async function follow(
  run: Run,
  steering: Steering,
  opened: Opened,
  procedure: () => Promise<Conclusion>,
): Promise<Conclusion | undefined> {
  const isOvertaken = (): boolean => steering.isCancelling || steering.controls.plan > opened.controls.plan;
  const isOutdated = (): boolean => {
    const { historyLength, continueAsNewSuggested } = workflowInfo();
    return isOvertaken() || steering.isOver || historyLength > opened.historyLimit || continueAsNewSuggested;
  };
  const interruption = async (): Promise<undefined> => {
    await condition(isOutdated, '1 day', { summary: 'Go on from a fresh history each day' });
    // The next execution counts the live jobs, and must not miss one that is being launched.
    if (!steering.isCancelling) await run.jobs.launches.close();
  };
  // If an activity answers just as the workflow leaves, Temporal has the whole history replayed, so it tries for a lull first.
  const isNearlyOutdated = (): boolean => workflowInfo().historyLength > 0.8 * opened.historyLimit;

  try {
    const conclusion = await raceAndCancel(() => {
      if (run.budget) run.inBackground(run.budget.keepTime());
      const chores = [
        run.jobs.watch(isNearlyOutdated),
        run.jobs.launches.serve(),
        steering.serve(run.activities),
        run.backgroundFailure,
      ];
      return [procedure(), interruption(), run.notices.serve(steering), ...chores];
    });
    return isOvertaken() ? undefined : conclusion;
  } catch (error) {
    // An activity may refuse what the procedure asks of it by a spec that has just been amended.
    if (steering.controls.plan > opened.controls.plan && patched('amend')) return undefined;
    return isCancellation(error) ? undefined : { state: 'failed', reason: userMessageOf(error) };
  }
}
