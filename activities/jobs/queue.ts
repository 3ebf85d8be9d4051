import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../domain/errors.js';
import { readSubmission, recordSubmission, type Submission } from '../../store/batches.js';
import type { RunFolder } from '../../store/run-folder.js';
import { QueueFull, Refusal, type Backend } from '../backends/backend.js';
import { Serial } from './serial.js';
import { wasAccepted, type LiveBatch, type Task } from './task.js';

/** One run's dealings with one backend: it submits what waits, asks after all jobs at once, and repeats cancels. */
export class Queue {
  readonly batches = new Set<LiveBatch>();
  /** Why submissions are waiting. */
  obstacle?: string;
  /** Why the last poll failed. */
  outage?: string;
  private readonly submissions = new Serial();
  private submitNotBefore = 0;
  private failedSubmissions = 0;
  private polledAt = 0;
  private pollGapMs = 0;

  constructor(
    private readonly run: RunFolder,
    readonly backend: Backend,
  ) {}

  get isPollDue(): boolean {
    return this.batches.size > 0 && Date.now() >= this.polledAt + this.pollGapMs;
  }

  /** Something is expected to change soon. */
  hurry(): void {
    if (this.outage === undefined) this.pollGapMs = Math.min(this.pollGapMs, this.backend.pace.pollMs[0]);
  }

  /** Submits in order, until one has to wait. */
  submitWaiting(): Promise<void> {
    return this.submissions.run(async () => {
      if (this.obstacle !== undefined && Date.now() < this.submitNotBefore) return;
      for (const batch of [...this.batches].filter(needsSubmitting).sort((a, b) => a.createdAt - b.createdAt)) {
        if (!(await this.submit(batch))) return;
      }
      [this.obstacle, this.failedSubmissions] = [undefined, 0];
    });
  }

  /** Brings the status of every submitted task up to date. If the backend does not answer, nothing changes. */
  async poll(): Promise<void> {
    const [fastest, slowest] = this.backend.pace.pollMs;
    const submitted = [...this.batches].filter(wasAccepted);
    const recorded = new Set(submitted.flatMap(({ tasks }) => tasks.filter((task) => task.hasRecord)));
    let changed = false;
    try {
      const statuses = submitted.length > 0 ? await this.backend.status(submitted) : [];
      for (const [index, batch] of submitted.entries()) {
        for (const [number, task] of batch.tasks.entries())
          changed = update(task, statuses[index]?.[number]) || changed;
        // A job that waits although its record was there before we asked has been requeued, and would stay for good.
        for (const task of batch.tasks)
          task.unwanted ||= recorded.has(task) && ['waiting', 'stuck'].includes(task.status?.state ?? '');
        const unwanted = batch.tasks.flatMap((task, number) =>
          task.unwanted && task.endedAt === undefined ? [number] : [],
        );
        if (unwanted.length > 0) await this.backend.cancel(batch, unwanted);
        changed ||= unwanted.length > 0;
      }
      this.outage = undefined;
    } catch (error) {
      this.outage = messageOf(error);
    }
    this.pollGapMs = changed ? fastest : Math.min(slowest, Math.max(fastest, this.pollGapMs * 1.5));
    this.polledAt = Date.now();
  }

  /** Clears away a batch whose outcomes are all recorded, and says whether the backend is done with it. */
  async release(batch: LiveBatch): Promise<boolean> {
    if (wasAccepted(batch) && batch.tasks.some((task) => task.endedAt === undefined)) {
      this.hurry();
      return false;
    }
    if (this.outage !== undefined && wasAccepted(batch)) return false;
    try {
      // A submission whose answer never came may have left something too.
      if (!batch.isFresh) await this.backend.cleanUp(batch);
    } catch (error) {
      // With nothing known to be there, a backend that cannot be reached must not hold up the run's end.
      if (!wasAccepted(batch)) return true;
      this.outage = messageOf(error);
      return false;
    }
    return true;
  }

  reasonsToWait(): [id: string, reason: string][] {
    return [...this.batches].flatMap(({ tasks, submission }) =>
      tasks.flatMap(({ files, status, verdict }): [string, string][] => {
        const reason = submission ? status?.state === 'waiting' && status.reason : this.obstacle;
        return reason && !verdict ? [[files.id, reason]] : [];
      }),
    );
  }

  private async submit(batch: LiveBatch): Promise<boolean> {
    const { pollMs, submitGapMs } = this.backend.pace;
    const { isFresh } = batch;
    let submission: Submission | undefined = readSubmission(this.run, batch.name);
    try {
      const found = submission || isFresh ? undefined : await this.findEarlierCopy(batch);
      if (found !== undefined) submission = { handle: found };
      if (submission === undefined) {
        if (this.run.journal.controls().phase === 'paused') return true;
        if (this.submitNotBefore > Date.now()) await sleep(this.submitNotBefore - Date.now());
        batch.isFresh = false;
        submission = { handle: await this.backend.submit(batch) };
        this.submitNotBefore = Date.now() + submitGapMs;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) {
        batch.isFresh = isFresh && error instanceof QueueFull;
        this.obstacle = messageOf(error);
        this.submitNotBefore = Date.now() + Math.min(pollMs[1], pollMs[0] * 1.5 ** this.failedSubmissions++);
        return false;
      }
      submission = { refusal: error.message };
    }
    batch.submission = await recordSubmission(this.run, batch.name, submission);
    this.hurry();
    return true;
  }

  /** A scheduler forgets a job soon after its end, but the claims show that it ran. */
  private findEarlierCopy(batch: LiveBatch): Promise<string | undefined> {
    const allRan = batch.attempts.every((attempt) => attempt.claim()?.wrapper !== undefined);
    return allRan ? Promise.resolve('claimed') : this.backend.find(batch);
  }
}

function needsSubmitting({ submission, tasks }: LiveBatch): boolean {
  return (
    submission === undefined && tasks.some((task) => !task.verdict && (!task.unwanted || task.files.claim()?.wrapper))
  );
}

function update(task: Task, status: Task['status']): boolean {
  const changed = task.status?.state !== status?.state;
  // A scheduler may forget why a job ended before its record's time is up.
  if (changed || status?.reason !== undefined || status?.state !== 'ended') task.status = status;
  task.endedAt = status?.state === 'ended' ? (task.endedAt ?? Date.now()) : undefined;
  return changed;
}
