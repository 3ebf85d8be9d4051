import type { Environment } from '../../domain/jobs/environment.js';
import type { Cause } from '../../domain/jobs/verdict.js';
import type { BackendSettings } from '../../domain/spec/backend.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../store/attempt.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';

/** One submission: attempts with the same settings, whose scripts are already in the run folder. */
export interface Batch<Settings extends BackendSettings = BackendSettings> {
  /** Unique, and the same however often it is submitted. */
  name: string;
  /** Task N of the submission runs the script of attempt N. */
  attempts: AttemptFiles[];
  settings: JobSettings & { backend: Settings };
}

/** Some of a batch's tasks, by number. */
export interface Selection {
  batch: Batch;
  tasks: number[];
}

export interface TaskStatus {
  /** An `ended` task has no process left, or is unknown to the backend. */
  state: 'waiting' | 'running' | 'ended';
  /** In the backend's own words. */
  reason?: string;
  cause?: Cause;
  /** Set if the task can never run as it was submitted: what the user can do about that. */
  remedy?: string;
}

export interface Pace {
  /** Polls slow from the first to the second while nothing changes. */
  pollMs: [fastest: number, slowest: number];
  submitGapMs: number;
}

/**
 * Translates for one scheduler, and decides nothing. Any error but `Refusal` and `QueueFull` means "not known": the
 * call is made again. Batches are always found by name, so that a second copy of one is seen and cancelled too.
 */
export interface Backend {
  readonly pace: Pace;
  /** Whether a failure is worth holding back until `status` has said what it knows of it. */
  readonly explainsEndings: boolean;
  /** The commands that it needs on this host. */
  readonly programs: readonly string[];
  /** How long a file that a job wrote may take to show here. */
  lagMs(batch: Batch): number;
  largestBatch(batch: Batch): Promise<number>;
  /** What `submit` would send, for a dry run. */
  describe(batch: Batch): string | undefined;
  /** Asks, before a run starts, whether the batch could ever run. It submits nothing. */
  preflight?(batch: Batch): Promise<void>;
  /** Returns a handle, which is only ever a hint. */
  submit(batch: Batch): Promise<string>;
  /** Looks for a batch, after a submission whose answer never came. */
  find(batch: Batch): Promise<string | undefined>;
  /** For each batch, the status of each task, as of some time after `since`, by `performance.now()`. */
  status(batches: readonly Batch[], since?: number): Promise<TaskStatus[][]>;
  /** Asks the tasks to end. It is repeated until they have. */
  cancel(selections: readonly Selection[]): Promise<void>;
  /** Ends all of the run's jobs, when the records of its batches are gone. */
  cancelAll?(): Promise<void>;
  /** Removes what is left of batches whose outcomes are all recorded. */
  cleanUp(batches: readonly Batch[]): Promise<void>;
}

export interface BackendContext {
  home: Home;
  run: RunFolder;
  /** That of the shell that started the run. */
  environment: Environment;
  /** Tells the watcher that an attempt has probably ended, so that it need not wait for its next look. */
  onExit: (attempt: AttemptFiles) => void;
  /** Tells it that a batch which had to wait may fit now. */
  onRoom?: () => void;
}

/** The backend will never take this batch. */
export class Refusal extends Error {
  constructor(reason: string, remedy: string) {
    super(withRemedy(reason, remedy));
  }
}

/** The backend has no room for this batch now, and did not take it. */
export class QueueFull extends Error {}

export function withRemedy(reason: string, remedy: string): string {
  return `${reason.replace(/[.\s]+$/, '')}. ${remedy}`;
}
