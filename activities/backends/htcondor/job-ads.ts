import type { Cause } from '../../../domain/jobs/verdict.js';
import type { TaskStatus } from '../backend.js';
import type { Sighting } from '../scheduler/stub.js';

interface JobAd {
  LonghaulBatch: string;
  ClusterId: number;
  ProcId: number;
  JobStatus: number;
  NumJobStarts?: number;
  ExitCode?: number;
  ExitSignal?: number;
  HoldReason?: string;
  HoldReasonCode?: number;
  HoldReasonSubCode?: number;
  LastRejMatchReason?: string;
}

export const attributes: (keyof JobAd)[] = [
  'LonghaulBatch',
  'ClusterId',
  'ProcId',
  'JobStatus',
  'NumJobStarts',
  'ExitCode',
  'ExitSignal',
  'HoldReason',
  'HoldReasonCode',
  'HoldReasonSubCode',
  'LastRejMatchReason',
];

const jobStatus = { idle: 1, completed: 4, held: 5 };
/** By a person, at submission, or while its input is spooled. Someone means to release these. */
const deliberateHolds = [1, 15, 16];
const causeByHoldCode: Record<number, Cause> = { 34: 'out-of-memory', 46: 'wall-limit', 47: 'wall-limit' };
/** Code 34 is for any resource that a job has outgrown. */
const outOfDisk = { code: 34, subCode: 104 };

/** Reads `condor_q -json`, which prints nothing at all when no job matches. */
export function parseJobAds(output: string): Sighting[] {
  return (JSON.parse(output.trim() || '[]') as JobAd[]).map((ad) => {
    const id = `${ad.ClusterId}.${ad.ProcId}`;
    return { ...statusOf(ad, id), batch: ad.LonghaulBatch, task: ad.ProcId, id, exitCode: ad.ExitCode };
  });
}

function statusOf(ad: JobAd, id: string): TaskStatus {
  const { JobStatus, NumJobStarts = 0, ExitCode, ExitSignal, LastRejMatchReason } = ad;
  const evicted = { reason: `HTCondor job ${id} was pre-empted or lost its machine`, cause: 'preempted' } as const;
  switch (JobStatus) {
    case jobStatus.idle:
      if (NumJobStarts > 0) return { state: 'waiting', ...evicted };
      return {
        state: 'waiting',
        reason: `idle in HTCondor${LastRejMatchReason ? ` (${LastRejMatchReason.trim()})` : ''}`,
      };
    case jobStatus.held:
      return held(ad);
    case jobStatus.completed: {
      if (NumJobStarts > 1) return { state: 'ended', ...evicted };
      const how = ExitSignal === undefined ? `exited with code ${ExitCode}` : `was killed by signal ${ExitSignal}`;
      return { state: 'ended', reason: `HTCondor job ${id} ${how}` };
    }
    default:
      // A removed job stays in the queue until its processes have gone.
      return { state: 'running' };
  }
}

function held({ HoldReason = '', HoldReasonCode = 0, HoldReasonSubCode }: JobAd): TaskStatus {
  const reason = `held by HTCondor: ${HoldReason}`;
  if (deliberateHolds.includes(HoldReasonCode)) return { state: 'waiting', reason };
  if (HoldReasonCode === outOfDisk.code && HoldReasonSubCode === outOfDisk.subCode)
    return { state: 'waiting', reason, remedy: 'Raise request_disk in backend.options, and run it again.' };
  // Many sites enforce memory with a hold policy of their own, which has no code of its own.
  const cause = causeByHoldCode[HoldReasonCode] ?? (/memory/i.test(HoldReason) ? 'out-of-memory' : undefined);
  return { state: 'waiting', reason, cause, remedy: 'Mend that, or correct backend.options, and run it again.' };
}
