import { judge, type Judgement } from '../../domain/jobs/verdict.js';
import { listFolder } from '../../store/files.js';
import { withRemedy } from '../backends/backend.js';
import type { Queue } from './queue.js';
import { missingOutputs } from './outputs.js';
import { wasAccepted, type Task } from './task.js';

/** Whether `inspect` could have anything to say. It is asked of every live job on every look, so it is cheap. */
export function needsInspecting(task: Task, mustStop: boolean): boolean {
  return (
    mustStop ||
    task.isWithdrawn ||
    refusalOf(task) !== undefined ||
    task.endedAt !== undefined ||
    task.files.hasExitRecord()
  );
}

/** Takes the attempt back, unless it has started. Its claim decides, as a wrapper may be just reaching it. */
export async function withdraw(task: Task): Promise<void> {
  await task.files.revoke();
  task.isWithdrawn = task.files.isRevoked();
}

/** How the attempt ended, or undefined while that is not known for certain. */
export async function inspect(task: Task, queue: Queue, mustStop: boolean): Promise<Judgement | undefined> {
  const { files, batch } = task;
  const lagMs = queue.backend.lagMs(batch);
  // Listing the folder makes NFS drop what it has cached of it.
  if (task.endedAt !== undefined) listFolder(files.dir);
  const record = files.exitRecord();
  if (record !== undefined) {
    task.recordedAt ??= Date.now();
    const ownAccount = judge({ started: files.claim()?.command !== undefined, record, why: files.why() });
    if (!queue.backend.explainsEndings) return ownAccount;
    queue.hurry();
    if (ownAccount.outcome === 'succeeded') {
      const mayYetShow = Date.now() - task.recordedAt < lagMs && missingOutputs(files, batch.settings).length > 0;
      return mayYetShow ? undefined : ownAccount;
    }
  }

  task.refusal = refusalOf(task);
  if (!task.isForbidden && (mustStop || task.isWithdrawn || task.refusal !== undefined)) {
    await files.forbid(mustStop ? 'cancelled' : task.isWithdrawn ? 'amended' : 'abandoned');
    task.isForbidden = true;
    for (const copy of task.copies) copy.unwanted = true;
    queue.hurry();
  }
  return task.copies.every((copy) => isGone(copy, lagMs)) ? judgeEnded(task) : undefined;
}

function refusalOf({ refusal, batch: { submission }, status }: Task): string | undefined {
  if (submission && 'refusal' in submission) return submission.refusal;
  return refusal ?? (status?.remedy && withRemedy(status.reason ?? 'It cannot start', status.remedy));
}

function isGone({ files, batch, endedAt, unwanted }: Task, lagMs: number): boolean {
  if (!wasAccepted(batch)) return files.hasExitRecord() || (unwanted === true && files.claim()?.wrapper === undefined);
  if (endedAt === undefined) return false;
  return files.exitRecord() !== undefined || files.why() !== undefined || Date.now() - endedAt >= lagMs;
}

async function judgeEnded({ files, refusal, status }: Task): Promise<Judgement> {
  await files.forbid('abandoned');
  listFolder(files.dir);
  files.killLeftovers();
  const started = files.claim()?.command !== undefined;
  if (refusal !== undefined && !started && files.why() !== 'amended') return { outcome: 'refused', reason: refusal };
  const account = { reason: status?.reason ?? refusal, cause: status?.cause };
  return judge({ started, record: files.exitRecord(), why: files.why(), account });
}
