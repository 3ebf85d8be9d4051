import type { Environment } from '../../domain/jobs/environment.js';
import type { Cause } from '../../domain/jobs/verdict.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../store/attempt.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';

/** One submission: attempts with the same settings, whose scripts are already in the run folder. */
export interface Batch {
  /** Unique, and the same however often it is submitted. */
  name: string;
  /** Task N of the submission runs the script of attempt N. */
  attempts: AttemptFiles[];
  settings: JobSettings;
}

export interface TaskStatus {
  /** A `stuck` task will never start. An `ended` one has no process left, or is unknown to the backend. */
  state: 'waiting' | 'running' | 'stuck' | 'ended';
  /** In the backend's own words. */
  reason?: string;
  cause?: Cause;
}

export interface Pace {
  /** Polls slow from the first to the second while nothing changes. */
  pollMs: [fastest: number, slowest: number];
  /** How long an exit record may take to show after its task has ended. */
  lagMs: number;
  submitGapMs: number;
}

/**
 * Translates for one scheduler, and decides nothing. Any error but `Refusal` means "not known": the call is made again.
 */
export interface Backend {
  readonly pace: Pace;
  /** Whether a failure is worth holding back until `status` has said what it knows of it. */
  readonly explainsEndings: boolean;
  largestBatch(settings: JobSettings): Promise<number>;
  /** What `submit` would send, for a dry run. */
  describe(batch: Batch): string | undefined;
  /** Returns a handle, which is only ever a hint. */
  submit(batch: Batch): Promise<string>;
  /** Looks for a batch by name, after a submission whose answer never came. */
  find(batch: Batch): Promise<string | undefined>;
  /** For each batch, the status of each task. */
  status(batches: readonly Batch[]): Promise<TaskStatus[][]>;
  /** Asks the tasks to end. It is repeated until they have. */
  cancel(batch: Batch, tasks: readonly number[]): Promise<void>;
  /** Removes what is left of a batch whose outcomes are all recorded. */
  cleanUp(batch: Batch): Promise<void>;
}

export interface BackendContext {
  home: Home;
  run: RunFolder;
  /** That of the shell that started the run. */
  environment: Environment;
  /** Tells the watcher that an attempt has probably ended, so that it need not wait for its next look. */
  onExit: (attempt: AttemptFiles) => void;
}

/** The backend will never take this batch. The message gives its reason and a remedy. */
export class Refusal extends Error {}

/** The backend has no room for this batch now, and certainly did not take it. */
export class QueueFull extends Error {}
