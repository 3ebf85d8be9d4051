import {
  ScheduleNotFoundError,
  ScheduleOverlapPolicy,
  type Client,
  type ScheduleDescription,
  type ScheduleOptions,
} from '@temporalio/client';
import { catchUpSeconds, cronExpressions, type Cadence } from '../../domain/cadence.js';
import { handlerOf } from '../../kinds/index.js';
import type { RunFolder } from '../../store/run-folder.js';

/** All of a Schedule but what it starts. */
export type Times = Pick<ScheduleOptions, 'spec' | 'policies' | 'state'>;

export function timesOf(cadence: Cadence): Times {
  return {
    spec:
      'cron' in cadence
        ? { cronExpressions: cronExpressions(cadence.cron).map((line) => `${line} # cron ${cadence.cron}`) }
        : { intervals: [{ every: cadence.everySeconds * 1000 }] },
    policies: { overlap: ScheduleOverlapPolicy.SKIP, catchupWindow: catchUpSeconds(cadence) * 1000 },
  };
}

export function tickOf(run: RunFolder, taskQueue: string): ScheduleOptions['action'] {
  return {
    type: 'startWorkflow',
    workflowType: handlerOf(run).workflowType,
    workflowId: run.name,
    taskQueue,
    args: [{}],
    staticSummary: `A tick of ${run.name}`,
  };
}

/** One that works for another task queue is not ours. */
export async function describeSchedule(
  client: Client,
  name: string,
  taskQueue: string,
): Promise<ScheduleDescription | undefined> {
  const description = await client.schedule.getHandle(name).describe().catch(ignoreNotFound);
  return description?.action.taskQueue === taskQueue ? description : undefined;
}

/** Says whether there was one. */
export async function deleteSchedule(client: Client, name: string): Promise<boolean> {
  const deleted = client.schedule.getHandle(name).delete();
  return (await deleted.then(() => true, ignoreNotFound)) ?? false;
}

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof ScheduleNotFoundError) return undefined;
  throw error;
}
