import {
  WorkflowNotFoundError,
  type Client,
  type WorkflowExecutionStatusName,
  type WorkflowHandle,
} from '@temporalio/client';
import { handlerOf } from '../kinds/index.js';
import { needsWorkflow } from '../kinds/notices.js';
import { explainFault } from '../store/faults.js';
import type { Home } from '../store/home.js';
import { checkNotOwnedElsewhere } from '../store/presence.js';
import type { RunFolder } from '../store/run-folder.js';
import { takenOnQueue, type Target } from './connection.js';
import { ScheduleBackup } from './schedules/backup.js';
import { Schedules } from './schedules/schedules.js';

interface OwnWorkflow {
  handle: WorkflowHandle;
  status: WorkflowExecutionStatusName;
}

/** The workflows of a home's runs. The one that owns a run has its name for an id, even if a Schedule started it. */
export class RunWorkflows {
  readonly schedules: Schedules;
  private readonly taskQueue: string;

  constructor(
    private readonly home: Home,
    readonly client: Client,
    { taskQueue, isEmbedded }: Target,
  ) {
    this.taskQueue = taskQueue;
    this.schedules = new Schedules(client, taskQueue, isEmbedded ? new ScheduleBackup(client, taskQueue) : undefined);
  }

  /** Has the run's workflow look at its folder, and starts one if there is none. Even one that is just ending will look. */
  async wake(run: RunFolder): Promise<void> {
    checkNotOwnedElsewhere(run, this.home);
    await this.ownWorkflow(run.name);
    await this.client.workflow.signalWithStart(handlerOf(run).workflowType, {
      workflowId: run.name,
      taskQueue: this.taskQueue,
      args: [{}],
      signal: 'refresh',
      staticSummary: `${run.spec.kind} ${run.name}`,
      staticDetails: `Results are in \`${run.dir}\`.`,
    });
  }

  /** Starts a workflow for the run only if it has none and still needs one. */
  async ensureWorkflow(run: RunFolder): Promise<void> {
    // A run's end is in its folder before its workflow closes, so this order starts none for a run that has just ended.
    if ((await this.statusOf(run.name)) !== 'RUNNING' && needsWorkflow(run)) await this.wake(run);
  }

  /** Takes up a campaign's steps whose workflows were terminated, since its own learns only what their journals say. */
  async ensureParts(run: RunFolder): Promise<void> {
    for (const part of handlerOf(run).parts?.started(run).values() ?? []) {
      if ((await this.statusOf(part.name)) === 'TERMINATED') await this.ensureWorkflow(part);
      await this.ensureParts(part);
    }
  }

  /**
   * Gives each run the Schedule that Temporal has lost, and each open one a workflow if it has none; or with `afresh`,
   * a new one to all.
   */
  async takeUpOpenRuns(say: (message: string) => void, { afresh = false } = {}): Promise<void> {
    for (const name of this.home.runNames()) {
      const complain = (error: unknown): void => say(`${name} cannot be taken up: ${explainFault(error)}`);
      try {
        const run = this.home.findRun(name);
        if (run) await this.schedules.backup?.restore(run).catch(complain);
        // Someone who has terminated a workflow meant it.
        if (run === undefined || !needsWorkflow(run) || (await this.statusOf(name)) === 'TERMINATED') continue;
        if (afresh) await this.terminate(name, 'It goes on from its folder, under new code.');
        await this.ensureWorkflow(run);
      } catch (error) {
        complain(error);
      }
    }
  }

  /** Ends the workflow that has this name, and none of its jobs. */
  async terminate(name: string, reason: string): Promise<void> {
    await (await this.ownWorkflow(name))?.handle.terminate(reason).catch(ignoreNotFound);
  }

  protected async statusOf(name: string): Promise<WorkflowExecutionStatusName | undefined> {
    return (await this.ownWorkflow(name))?.status;
  }

  /** Ids belong to a namespace, which users with task queues of their own may share. */
  protected async ownWorkflow(name: string): Promise<OwnWorkflow | undefined> {
    const handle = this.client.workflow.getHandle(name);
    const { taskQueue, status } = (await handle.describe().catch(ignoreNotFound)) ?? {};
    if (taskQueue === this.taskQueue) return status && { handle, status: status.name };
    if (status?.name === 'RUNNING') throw takenOnQueue('workflow', name, taskQueue);
    return undefined;
  }
}

export function ignoreNotFound(error: unknown): undefined {
  if (error instanceof WorkflowNotFoundError) return undefined;
  throw error;
}
