import type { Client } from '@temporalio/client';
import { ApplicationFailure } from '@temporalio/common';
import pMap from 'p-map';
import { identify, isAlive, isOnThisHost } from '../store/processes.js';
import { openWorkflows } from './open-workflows.js';

/** Names a worker so that its successor can tell that it is dead. */
export function workerIdentity(): string {
  const { host, boot, pid, start } = identify();
  return `longhaul/${host}/${boot}/${pid}/${start}`;
}

function isDead(identity: string | null | undefined): boolean {
  const [product, host = '', boot = '', pid, start = ''] = identity?.split('/') ?? [];
  return product === 'longhaul' && isOnThisHost({ host }) && !isAlive({ host, boot, pid: Number(pid), start });
}

/** Hands back what this host's dead workers were doing, rather than let each activity wait out its timeout. */
export async function adoptOrphans(client: Client, taskQueue: string): Promise<void> {
  const { namespace } = client.options;
  const running = await openWorkflows(client, taskQueue);
  const recover = async (workflowId: string): Promise<void> => {
    const { pendingActivities } = (await client.workflow.getHandle(workflowId).describe()).raw;
    const orphans = (pendingActivities ?? []).filter(
      (activity) => activity.lastStartedTime && isDead(activity.lastWorkerIdentity),
    );
    if (orphans.length === 0) return;
    await client.workflowService.resetStickyTaskQueue({ namespace, execution: { workflowId } });
    const failure = Object.assign(ApplicationFailure.retryable('The worker died.', 'WorkerDied'), { stack: '' });
    await Promise.allSettled(
      orphans.map(({ activityId }) => client.activity.fail({ workflowId, activityId: activityId ?? '' }, failure)),
    );
  };
  // A workflow may move on while we look at it. Its timeouts cover whatever is missed here.
  await pMap(running, ({ workflowId }) => recover(workflowId).catch(() => undefined), { concurrency: 8 });
}
