import {
  isGrpcServiceError,
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  ScheduleOverlapPolicy,
  type Client,
  type ScheduleDescription,
} from '@temporalio/client';
import { catchUpSeconds, type Cadence } from '../../domain/cadence.js';
import { UserError } from '../../domain/errors.js';
import { formatSeconds } from '../../domain/format.js';
import { handlerOf, workflowTypes } from '../../kinds/index.js';
import type { RunFolder } from '../../store/run-folder.js';
import { removeTimetable, updateTimetable, type Timetable } from '../../store/timetable.js';
import { takenOnQueue } from '../../workers/connection.js';

const invalidArgument = 3;

/** The CLI's line to Temporal's Schedules. Each one's id is its run's name. */
export class Schedules {
  constructor(
    private readonly client: Client,
    private readonly taskQueue: string,
  ) {}

  /** Makes the run's Schedule, which ticks at once, or changes the times of the one that it has. */
  async set(run: RunFolder, cadence: Cadence): Promise<void> {
    const options = {
      spec:
        'cron' in cadence
          ? { cronExpressions: [`${cadence.cron} # cron ${cadence.cron}`] }
          : { intervals: [{ every: cadence.everySeconds * 1000 }] },
      policies: { overlap: ScheduleOverlapPolicy.SKIP, catchupWindow: catchUpSeconds(cadence) * 1000 },
      action: {
        type: 'startWorkflow' as const,
        workflowType: handlerOf(run).workflowType,
        workflowId: run.name,
        taskQueue: this.taskQueue,
        args: [{}],
        staticSummary: `A tick of ${run.name}`,
      },
    };
    const change = (error: unknown): Promise<void> => {
      if (!(error instanceof ScheduleAlreadyRunning)) throw error;
      return this.client.schedule.getHandle(run.name).update(({ action, state }) => {
        if (action.taskQueue !== this.taskQueue) throw takenOnQueue('Schedule', run.name, action.taskQueue);
        return { ...options, state };
      });
    };
    await this.client.schedule
      .create({ ...options, scheduleId: run.name })
      // Temporal would not count the tick of `triggerImmediately` as running, and would start others beside it.
      .then((schedule) => schedule.trigger(ScheduleOverlapPolicy.SKIP), change)
      .catch(explainRefusal);
  }

  /** Says whether there was one. */
  async remove(name: string): Promise<boolean> {
    if ((await this.timetableOf(name)) === undefined) return false;
    const deleted = this.client.schedule.getHandle(name).delete();
    return (await deleted.then(() => true, ignoreNotFound)) ?? false;
  }

  async timetableOf(name: string): Promise<Timetable | undefined> {
    const description = await this.client.schedule.getHandle(name).describe().catch(ignoreNotFound);
    if (description === undefined || description.action.taskQueue !== this.taskQueue) return undefined;
    const { state, info } = description;
    return { when: inWords(description), paused: state.paused, nextTickAt: info.nextActionTimes[0]?.toISOString() };
  }

  /** Brings the run's folder up to date with Temporal, whose own CLI may have changed the Schedule. */
  async copyTo(run: RunFolder): Promise<void> {
    const timetable = await this.timetableOf(run.name);
    if (timetable) updateTimetable(run, timetable);
    else removeTimetable(run);
  }

  /** Of the Schedules that start one of our workflows. A new one may take a moment to show. */
  async names(): Promise<string[]> {
    const names: string[] = [];
    for await (const { scheduleId, action } of this.client.schedule.list())
      if (workflowTypes.includes(action?.workflowType ?? '')) names.push(scheduleId);
    return names;
  }
}

/** Temporal turns a cron line into a calendar, and keeps only its comment as it was written. */
function inWords({ spec: { intervals = [], calendars = [] } }: ScheduleDescription): string {
  const times = [
    ...intervals.map(({ every }) => `every ${formatSeconds(every / 1000)}`),
    ...calendars.map(({ comment }) => comment || 'by a calendar'),
  ];
  return times.join(' and ') || 'when triggered';
}

function explainRefusal(error: unknown): never {
  const cause = isGrpcServiceError(error) ? error : (error as Error).cause;
  const isRefusal = error instanceof TypeError || (isGrpcServiceError(cause) && Number(cause.code) === invalidArgument);
  if (!isRefusal) throw error;
  const detail = isGrpcServiceError(cause) ? cause.details : (error as Error).message;
  throw new UserError(`Temporal refuses these times (${detail}). Write a cron line such as "0 6 * * *".`);
}

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof ScheduleNotFoundError) return undefined;
  throw error;
}
