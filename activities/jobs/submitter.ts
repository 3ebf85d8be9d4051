import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { messageOf } from '../../domain/errors.js';
import { naturalOrder } from '../../domain/text.js';
import { readSubmission, recordSubmission, type Submission } from '../../store/batches.js';
import type { RunFolder } from '../../store/run-folder.js';
import { QueueFull, Refusal, type Backend } from '../backends/backend.js';
import type { LiveBatch } from './task.js';

/** Replaces a batch with smaller ones. */
export type Split = (batch: LiveBatch, size: number) => Promise<void>;

/** Hands a queue's batches to its backend: oldest first, at the backend's pace, and in parts where they are too large. */
export class Submitter {
  /** Why submissions are waiting. */
  obstacle?: string;
  /** The batch that the backend is being asked to take. */
  current?: LiveBatch;
  private readonly turns = pLimit(1);
  private notBefore = 0;
  private retryAt = 0;
  private failures = 0;
  private largestAccepted = 1;

  constructor(
    private readonly run: RunFolder,
    private readonly queue: { backend: Backend; batches: ReadonlySet<LiveBatch>; hurry(): void },
    private readonly split: Split,
  ) {}

  /** Submits in order, until one has to wait. */
  submitWaiting(): Promise<void> {
    return this.turns(async () => {
      if (this.obstacle !== undefined && Date.now() < this.retryAt) return;
      while ((this.current = this.oldestWaiting()) !== undefined) {
        if (!(await this.advance(this.current).finally(() => (this.current = undefined)))) return;
        [this.obstacle, this.failures] = [undefined, 0];
      }
      this.obstacle = undefined;
    });
  }

  /** Jobs have moved, so there may be room again. */
  hurry(): void {
    this.retryAt = 0;
  }

  private oldestWaiting(): LiveBatch | undefined {
    // While the run is paused, only what may have been submitted already is looked for.
    const isPaused = this.run.journal.controls().phase === 'paused';
    const waiting = [...this.queue.batches].filter((batch) => needsSubmitting(batch) && !(isPaused && batch.isAbsent));
    return waiting.sort(
      (a, b) => a.createdAt - b.createdAt || naturalOrder(a.attempts[0]?.id ?? '', b.attempts[0]?.id ?? ''),
    )[0];
  }

  /** Says whether there is any use in going on to the next batch. */
  private async advance(batch: LiveBatch): Promise<boolean> {
    let submission: Submission | undefined;
    try {
      submission =
        readSubmission(this.run, batch.name) ?? (await this.findEarlierCopy(batch)) ?? (await this.submit(batch));
    } catch (error) {
      const [fastest, slowest] = this.queue.backend.pace.pollMs;
      this.obstacle = messageOf(error);
      this.retryAt = Date.now() + Math.min(slowest, fastest * 1.5 ** this.failures++);
      return false;
    }
    if (submission === undefined) return true;
    batch.submission = await recordSubmission(this.run, batch.name, submission);
    if ('splitInto' in batch.submission) await this.split(batch, batch.submission.splitInto);
    this.queue.hurry();
    return true;
  }

  private async findEarlierCopy(batch: LiveBatch): Promise<Submission | undefined> {
    if (batch.isAbsent) return undefined;
    // A scheduler forgets a job soon after its end, but the claims show that it ran.
    if (claimedCount(batch) === batch.attempts.length) return { handle: 'claimed' };
    try {
      const handle = await this.queue.backend.find(batch);
      batch.isAbsent = handle === undefined;
      return handle === undefined ? undefined : { handle };
    } catch (error) {
      return refusalOf(batch, error);
    }
  }

  private async submit(batch: LiveBatch): Promise<Submission | undefined> {
    const { backend } = this.queue;
    const size = batch.attempts.length;
    // Parts of a batch that has begun to run would be new names for jobs that the backend knows by the old one.
    const canSplit = claimedCount(batch) === 0;
    try {
      const largest = await backend.largestBatch(batch);
      if (size > largest && canSplit) return { splitInto: largest };
      if (this.notBefore > Date.now()) await sleep(this.notBefore - Date.now());
      if (this.run.journal.controls().phase === 'paused' || !needsSubmitting(batch)) return undefined;
      batch.isFresh = batch.isAbsent = false;
      const handle = await backend
        .submit(batch)
        .finally(() => (this.notBefore = Date.now() + backend.pace.submitGapMs));
      this.largestAccepted = Math.max(this.largestAccepted, size);
      return { handle };
    } catch (error) {
      if (!(error instanceof QueueFull)) return refusalOf(batch, error);
      batch.isAbsent = true;
      // One that is larger than any that has gone in may be larger than the limit itself, and would wait for ever.
      if (size > this.largestAccepted && canSplit) return { splitInto: Math.ceil(size / 2) };
      throw error;
    }
  }
}

function needsSubmitting({ submission, tasks }: LiveBatch): boolean {
  if (submission !== undefined) return 'splitInto' in submission;
  return tasks.some((task) => !task.verdict && (!task.unwanted || task.files.claim()?.wrapper));
}

function claimedCount({ attempts }: LiveBatch): number {
  return attempts.filter((attempt) => attempt.claim()?.wrapper !== undefined).length;
}

function refusalOf(batch: LiveBatch, error: unknown): Submission {
  if (!(error instanceof Refusal)) throw error;
  return claimedCount(batch) > 0 ? { handle: 'claimed' } : { refusal: error.message };
}
