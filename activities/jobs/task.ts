import type { Verdict } from '../../domain/jobs/verdict.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../store/attempt.js';
import type { Submission } from '../../store/batches.js';
import type { Batch, TaskStatus } from '../backends/backend.js';

/** What the watcher knows of one launched attempt. All of it can be learnt again after a restart. */
export interface Task {
  files: AttemptFiles;
  batch: LiveBatch;
  /** This task, and any other for the same attempt, as when two workers launched it at once. Only one can have run. */
  copies: Task[];
  /** From the last poll that worked. */
  status?: TaskStatus;
  /** When a poll first showed that it had ended, by the worker's clock. */
  endedAt?: number;
  /** A wrapper has been seen to claim the attempt. */
  isClaimed?: boolean;
  /** When its exit record was first seen, by the worker's clock. */
  recordedAt?: number;
  /** It is to be submitted again by an amended spec. False if it had started by then. */
  isWithdrawn?: boolean;
  /** Its command can no longer start. */
  isForbidden?: boolean;
  /** The backend should be asked to end it. */
  unwanted?: boolean;
  /** Set once the backend has said that it will never start. */
  refusal?: string;
  verdict?: Verdict;
  /** The workflow has had its verdict. */
  delivered?: boolean;
}

/** What an attempt is submitted with, and the revision of the spec that gave it. */
export interface Terms {
  settings: JobSettings;
  revision: number;
}

export interface LiveBatch extends Batch, Pick<Terms, 'revision'> {
  createdAt: number;
  tasks: Task[];
  submission?: Submission;
  /** How it stands to the latest revision of the spec that it was compared with. */
  review?: { revision: number; isOutdated: boolean };
  /** The backend is known not to have it, so there is no need to look for it first. */
  isAbsent?: boolean;
  /** No one has ever offered it to the backend, so it can have left nothing there. */
  isFresh?: boolean;
}

export function wasAccepted({ submission }: LiveBatch): boolean {
  return submission !== undefined && 'handle' in submission;
}
