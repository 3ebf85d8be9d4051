import type { Client } from '@temporalio/client';
import { UserError } from '../domain/errors.js';
import type { Home } from '../store/home.js';
import { installedBuild } from './bundle.js';
import { openWorkflows } from './open-workflows.js';
import { replayHistories, type NamedHistory } from './replay.js';
import { admitBuild, readAdmittedBuild } from './service/state.js';

/** Before other code than the last takes up this home's open runs, it has to replay them. */
export async function checkUpgrade(home: Home, client: Client, taskQueue: string): Promise<void> {
  const build = installedBuild();
  if (readAdmittedBuild(home) === build) return;
  const open = await openWorkflows(client, taskQueue);
  const { failures } = open.length === 0 ? { failures: [] } : await replayHistories(historiesOf(client, open));
  if (failures.length === 0) return admitBuild(home, build);

  const names = failures.map(({ workflowId }) => workflowId).join(', ');
  throw new UserError(
    `This version of Longhaul does not replay the history of ${names}, so its worker was not started. Finish with ` +
      'the version before, or run "longhaul up --restart-workflows" to go on from the run folders: no job is lost.',
  );
}

async function* historiesOf(
  client: Client,
  workflows: readonly { workflowId: string }[],
): AsyncGenerator<NamedHistory> {
  for (const { workflowId } of workflows)
    yield { workflowId, history: await client.workflow.getHandle(workflowId).fetchHistory() };
}
