import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import {
  defineSignal,
  getExternalWorkflowHandle,
  ParentClosePolicy,
  setHandler,
  startChild,
  workflowInfo,
} from '@temporalio/workflow';
import { publicState, requestTypes } from '../../domain/lifecycle.js';
import type { Kind } from '../../domain/spec/index.js';
import { asBadInput, activitiesOf } from './activities.js';
import { statusQuery, type RunStatus } from './status.js';

/** The id of the Schedule that started this workflow, if one did. */
export function scheduleId(): string | undefined {
  return workflowInfo().searchAttributes.TemporalScheduledById?.[0]?.toString();
}

/**
 * One tick of a Schedule. Its own id is new each time, so it leaves the work to a child whose id is the run's name:
 * Temporal then allows the folder only one owner, and every command finds that owner as it does any other.
 */
export async function tick(kind: Kind, name: string, spec: unknown): Promise<RunStatus> {
  let status: RunStatus = { name, kind, state: 'running' };
  setHandler(statusQuery, () => status);
  const { dir, controls, hasWork } = await activitiesOf(name).reopenRun({ kind, spec }).catch(asBadInput);
  status = { ...status, dir, state: publicState(controls.phase), reason: controls.reason };
  if (!hasWork) return status;

  try {
    const owner = await startChild<() => Promise<RunStatus>>(workflowInfo().workflowType, {
      workflowId: name,
      parentClosePolicy: ParentClosePolicy.ABANDON,
      staticSummary: `${kind} ${name}`,
    });
    // Whatever is asked of the tick is meant for the run.
    for (const type of requestTypes)
      setHandler(defineSignal<[unknown?]>(type), (argument) => owner.signal(type, argument).catch(() => undefined));
    return (status = await owner.result());
  } catch (error) {
    if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    // The owner may be just ending. If it has ended too soon to hear this, the next tick starts another.
    await getExternalWorkflowHandle(name)
      .signal('refresh')
      .catch(() => undefined);
    return status;
  }
}
