import type { Client, WorkflowExecutionInfo } from '@temporalio/client';
import { workflowTypes } from '../kinds/index.js';

/** Our workflows that are running on a task queue, which a team's own may share. */
export async function openWorkflows(client: Client, taskQueue: string): Promise<WorkflowExecutionInfo[]> {
  const query = `ExecutionStatus = 'Running' AND TaskQueue = ${JSON.stringify(taskQueue)}`;
  const open: WorkflowExecutionInfo[] = [];
  for await (const workflow of client.workflow.list({ query }))
    if (workflowTypes.includes(workflow.type)) open.push(workflow);
  return open;
}
