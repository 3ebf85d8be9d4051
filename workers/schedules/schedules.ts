import {
  isGrpcServiceError,
  ScheduleAlreadyRunning,
  ScheduleOverlapPolicy,
  type Client,
  type ScheduleDescription,
} from '@temporalio/client';
import type { Cadence } from '../../domain/cadence.js';
import { UserError } from '../../domain/errors.js';
import { formatSeconds } from '../../domain/format.js';
import { workflowTypes } from '../../kinds/index.js';
import type { RunFolder } from '../../store/run-folder.js';
import { removeTimetable, updateTimetable, type Timetable } from '../../store/timetable.js';
import { takenOnQueue } from '../connection.js';
import type { ScheduleBackup } from './backup.js';
import { deleteSchedule, describeSchedule, tickOf, timesOf } from './options.js';

const invalidArgument = 3;

/** Temporal's Schedules, and what run folders keep of them. Each one's id is its run's name. */
export class Schedules {
  constructor(
    private readonly client: Client,
    private readonly taskQueue: string,
    /** Only the embedded server needs one. */
    readonly backup?: ScheduleBackup,
  ) {}

  /** Makes the run's Schedule, which ticks at once, or changes the times of the one that it has. */
  async set(run: RunFolder, cadence: Cadence): Promise<void> {
    await this.backup?.restore(run);
    const options = { ...timesOf(cadence), action: tickOf(run, this.taskQueue) };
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
    await this.copyTo(run);
  }

  /** Says whether there was one. */
  async remove(name: string, run: RunFolder | undefined): Promise<boolean> {
    if (run) await this.backup?.restore(run);
    const removed = (await this.describe(name)) !== undefined && (await deleteSchedule(this.client, name));
    if (run) await this.copyTo(run);
    return removed;
  }

  async timetableOf(name: string): Promise<Timetable | undefined> {
    const description = await this.describe(name);
    return description && timetableFrom(description);
  }

  /** Makes the run's folder and Temporal agree. Temporal's own CLI may have changed the Schedule. */
  async sync(run: RunFolder): Promise<void> {
    await this.backup?.restore(run);
    await this.copyTo(run);
  }

  /** Of the Schedules that start one of our workflows. A new one may take a moment to show. */
  async names(): Promise<string[]> {
    const names: string[] = [];
    for await (const { scheduleId, action } of this.client.schedule.list())
      if (workflowTypes.includes(action?.workflowType ?? '')) names.push(scheduleId);
    return names;
  }

  private async copyTo(run: RunFolder): Promise<void> {
    const description = await this.describe(run.name);
    await this.backup?.save(run, description);
    if (description) updateTimetable(run, timetableFrom(description));
    else removeTimetable(run);
  }

  private describe(name: string): Promise<ScheduleDescription | undefined> {
    return describeSchedule(this.client, name, this.taskQueue);
  }
}

function timetableFrom(description: ScheduleDescription): Timetable {
  const { state, info } = description;
  return { when: inWords(description), paused: state.paused, nextTickAt: info.nextActionTimes[0]?.toISOString() };
}

/** Temporal turns a cron line into a calendar, and keeps only its comment as it was written. */
function inWords({ spec: { intervals = [], calendars = [] } }: ScheduleDescription): string {
  const times = [
    ...intervals.map(({ every }) => `every ${formatSeconds(every / 1000)}`),
    ...calendars.map(({ comment }) => comment || 'by a calendar'),
  ];
  return [...new Set(times)].join(' and ') || 'when triggered';
}

function explainRefusal(error: unknown): never {
  const cause = isGrpcServiceError(error) ? error : (error as Error).cause;
  const isRefusal = error instanceof TypeError || (isGrpcServiceError(cause) && Number(cause.code) === invalidArgument);
  if (!isRefusal) throw error;
  const detail = isGrpcServiceError(cause) ? cause.details : (error as Error).message;
  throw new UserError(`Temporal refuses these times (${detail}). Write a cron line such as "0 6 * * *".`);
}
