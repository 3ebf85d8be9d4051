import {
  WorkflowNotFoundError,
  type Client,
  type WorkflowExecutionStatusName,
  type WorkflowHandle,
} from '@temporalio/client';
import { messageOf, UserError } from '../../domain/errors.js';
import { handlerOf } from '../../kinds/index.js';
import { needsWorkflow } from '../../kinds/notices.js';
import { explainFault } from '../../store/faults.js';
import type { Home } from '../../store/home.js';
import { checkNotOwnedElsewhere } from '../../store/presence.js';
import type { RunFolder } from '../../store/run-folder.js';
import { withClient } from '../../workers/client.js';
import { takenOnQueue } from '../../workers/connection.js';
import { ensureWorker } from '../../workers/service/control.js';
import { say } from '../output.js';
import { Schedules } from './schedules.js';

interface OwnWorkflow {
  handle: WorkflowHandle;
  status: WorkflowExecutionStatusName;
}

/** The CLI's line to the workflows. The one that owns a run has its name for an id, even if a Schedule started it. */
export class Controller {
  constructor(
    private readonly home: Home,
    readonly client: Client,
    private readonly taskQueue: string,
  ) {}

  /** Starts the service if need be, and keeps a connection for as long as `use` runs. */
  static async use<T>(home: Home, use: (controller: Controller) => Promise<T>, connectMs?: number): Promise<T> {
    const target = await ensureWorker(home, { say });
    return withClient(target, (client) => use(new Controller(home, client, target.taskQueue)), connectMs);
  }

  get schedules(): Schedules {
    return new Schedules(this.client, this.taskQueue);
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

  /** Gives a workflow to each open run that has none, as after a lost database; or with `afresh`, a new one to all. */
  async takeUpOpenRuns({ afresh = false }): Promise<void> {
    for (const name of this.home.runNames()) {
      try {
        const run = this.home.findRun(name);
        // Someone who has terminated a workflow meant it.
        if (run === undefined || !needsWorkflow(run) || (await this.statusOf(name)) === 'TERMINATED') continue;
        if (afresh) await this.terminate(name, 'It goes on from its folder, under new code.');
        await this.ensureWorkflow(run);
      } catch (error) {
        say(`${name} cannot be taken up: ${explainFault(error)}`);
      }
    }
  }

  /** Makes Temporal's own record of the workflow say that it was cancelled. */
  async cancel(name: string): Promise<void> {
    await (await this.ownWorkflow(name))?.handle.cancel().catch(ignoreNotFound);
  }

  /** Ends the workflow that has this name, and none of its jobs. */
  async terminate(name: string, reason: string): Promise<void> {
    await (await this.ownWorkflow(name))?.handle.terminate(reason).catch(ignoreNotFound);
  }

  /** Whether a workflow with no folder yet may still make one. Throws the reason if it has failed to. */
  async isStarting(name: string): Promise<boolean> {
    const status = await this.statusOf(name);
    if (status === 'FAILED') throw new UserError(await this.failureOf(name));
    return status === 'RUNNING';
  }

  /** What keeps a run that has not ended from going on, if Temporal knows of anything. */
  async diagnose(run: RunFolder): Promise<{ fault?: string; fatal?: string }> {
    const handle = this.client.workflow.getHandle(run.name);
    const description = await this.client
      .withDeadline(Date.now() + 3000, () => handle.describe())
      .catch(ignoreNotFound);
    // The database is new.
    if (description === undefined) return this.wake(run).then(() => ({}));
    const { name: status } = description.status;
    if (status === 'TERMINATED' || status === 'TIMED_OUT') return { fatal: 'Its workflow was terminated.' };
    if (status === 'FAILED') return { fatal: await this.failureOf(run.name) };
    const failure = description.raw.pendingActivities?.find(
      ({ lastFailure, lastStartedTime }) => !lastStartedTime && lastFailure?.applicationFailureInfo?.type === 'Fault',
    );
    return { fault: failure?.lastFailure?.message ?? undefined };
  }

  private async statusOf(name: string): Promise<WorkflowExecutionStatusName | undefined> {
    return (await this.ownWorkflow(name))?.status;
  }

  /** Ids belong to a namespace, which users with task queues of their own may share. */
  private async ownWorkflow(name: string): Promise<OwnWorkflow | undefined> {
    const handle = this.client.workflow.getHandle(name);
    const { taskQueue, status } = (await handle.describe().catch(ignoreNotFound)) ?? {};
    if (taskQueue === this.taskQueue) return status && { handle, status: status.name };
    if (status?.name === 'RUNNING') throw takenOnQueue('workflow', name, taskQueue);
    return undefined;
  }

  private failureOf(name: string): Promise<string | undefined> {
    return this.client.workflow
      .getHandle(name)
      .result()
      .then(
        () => undefined,
        (error: Error) => messageOf(error.cause ?? error),
      );
  }
}

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof WorkflowNotFoundError) return undefined;
  throw error;
}
