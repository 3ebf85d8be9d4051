import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import {
  ChildWorkflowCancellationType,
  getExternalWorkflowHandle,
  isCancellation,
  ParentClosePolicy,
  startChild,
} from '@temporalio/workflow';
import type { CampaignActivities, Child } from '../activities/campaign.js';
import type { Conclusion } from '../domain/lifecycle.js';
import { inFrame, type RunInput } from './runtime/frame.js';
import type { Run } from './runtime/run.js';
import type { RunStatus } from './runtime/status.js';

/** A run whose steps are runs: plan each step that is due, start it, and wait for news of them all. */
export function campaign(input?: RunInput): Promise<RunStatus> {
  // Once it is cancelled no step is due, so the same procedure sees those that run to their ends.
  return inFrame('campaign', input, runSteps, runSteps);
}

async function runSteps(run: Run): Promise<Conclusion> {
  const { awaitSteps, planStep } = run.own<CampaignActivities>({
    awaitSteps: 'Pass requests on to the steps, and wait for news of them',
    planStep: "Read a step's inputs, and make its run",
  });
  const startedAt = new Map<string, number>();

  for (let seen: string | undefined; ;) {
    const { steps, due, conclusion, stamp } = await awaitSteps({ seen });
    run.report(steps.map(({ name, state }) => `${name} ${state}`).join(', '), { steps });
    if (steps.some(({ awaitsApproval }) => awaitsApproval)) run.notices.expect();

    for (const { step, revision } of due) {
      if (revision !== undefined && startedAt.get(step) === revision) continue;
      const child = await planStep({ step });
      if (child) await start(child).then(() => startedAt.set(step, revision ?? 0));
    }

    if (conclusion?.state === 'completed') await run.activities.writeReceipt();
    if (conclusion) return conclusion;
    seen = stamp;
  }
}

/** Starts the step's workflow, or has the one that it has look at its folder. Nothing that befalls this one ends it. */
async function start({ name, kind, workflowType }: Child): Promise<void> {
  for (;;) {
    try {
      return void (await startChild(workflowType, {
        workflowId: name,
        parentClosePolicy: ParentClosePolicy.ABANDON,
        cancellationType: ChildWorkflowCancellationType.ABANDON,
        staticSummary: `${kind} ${name}`,
      }));
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
    try {
      return await getExternalWorkflowHandle(name).signal('refresh');
    } catch (error) {
      // Otherwise it has just ended, and another can start.
      if (isCancellation(error)) throw error;
    }
  }
}
