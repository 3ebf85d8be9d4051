import { messageOf, UserError } from '../../domain/errors.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { withClient } from '../../workers/client.js';
import { ignoreNotFound, RunWorkflows } from '../../workers/run-workflows.js';
import { ensureWorker } from '../../workers/service/control.js';
import { say } from '../output.js';

/** The CLI's line to the workflows. */
export class Controller extends RunWorkflows {
  /** Starts the service if need be, and keeps a connection for as long as `use` runs. */
  static async use<T>(home: Home, use: (controller: Controller) => Promise<T>, connectMs?: number): Promise<T> {
    const target = await ensureWorker(home, { say });
    return withClient(target, (client) => use(new Controller(home, client, target)), connectMs);
  }

  /** Makes Temporal's own record of the workflow say that it was cancelled. */
  async cancel(name: string): Promise<void> {
    await (await this.ownWorkflow(name))?.handle.cancel().catch(ignoreNotFound);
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
