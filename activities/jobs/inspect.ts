import { judge, type Judgement } from '../../domain/jobs/verdict.js';
import { listFolder } from '../../store/files.js';
import { signalGroup } from '../../store/processes.js';
import type { Queue } from './queue.js';
import { wasAccepted, type Task } from './task.js';

/** Whether `inspect` could have anything to say. It is asked of every live job on every look, so it is cheap. */
export function needsInspecting(task: Task, mustStop: boolean): boolean {
  const refused = task.batch.submission !== undefined && 'refusal' in task.batch.submission;
  return (
    mustStop || refused || task.endedAt !== undefined || task.status?.state === 'stuck' || task.files.hasExitRecord()
  );
}

/** How the attempt ended, or undefined while that is not known for certain. */
export async function inspect(task: Task, queue: Queue, mustStop: boolean): Promise<Judgement | undefined> {
  const { files, batch, status } = task;
  const record = files.exitRecord();
  if (record !== undefined) {
    task.hasRecord = true;
    const ownAccount = judge({ started: files.claim()?.command !== undefined, record, why: files.why() });
    if (ownAccount.outcome === 'succeeded' || !queue.backend.explainsEndings) return ownAccount;
    queue.hurry();
  }

  if (batch.submission && 'refusal' in batch.submission) task.refusal = batch.submission.refusal;
  if (status?.state === 'stuck') task.refusal ??= status.reason ?? 'The scheduler cannot start it.';
  if (!task.unwanted && (mustStop || task.refusal !== undefined)) {
    await files.forbid(mustStop ? 'cancelled' : 'abandoned');
    task.unwanted = true;
    queue.hurry();
  }
  if (!task.copies.every((copy) => isGone(copy, queue.backend.pace.lagMs))) return undefined;

  await files.forbid('abandoned');
  // Listing the folder makes NFS drop what it has cached of it.
  listFolder(files.dir);
  const claim = files.claim();
  // A dead wrapper is not a dead job, and the next attempt must not run beside this one.
  for (const leader of [claim?.command ?? [], claim?.timers ?? []].flat()) signalGroup(leader, 'SIGKILL');
  const started = claim?.command !== undefined;
  if (task.refusal !== undefined && !started) return { outcome: 'refused', reason: task.refusal };
  return judge({ started, record: files.exitRecord(), why: files.why(), account: { reason: task.refusal, ...status } });
}

function isGone({ files, batch, endedAt, unwanted }: Task, lagMs: number): boolean {
  if (!wasAccepted(batch)) return unwanted === true && files.claim()?.wrapper === undefined;
  if (endedAt === undefined) return false;
  return files.exitRecord() !== undefined || files.why() !== undefined || Date.now() - endedAt >= lagMs;
}
