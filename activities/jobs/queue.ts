import { messageOf } from '../../domain/errors.js';
import type { RunFolder } from '../../store/run-folder.js';
import type { Backend, Selection, TaskStatus } from '../backends/backend.js';
import { Submitter, type Split } from './submitter.js';
import { wasAccepted, type LiveBatch, type Task } from './task.js';

/** Keeps the command that cancels or clears them within what the kernel allows. */
const mostBatchesAtOnce = 200;

/** One run's dealings with one backend: it asks after all jobs at once, repeats cancels, and clears up. */
export class Queue {
  readonly batches = new Set<LiveBatch>();
  readonly submitter: Submitter;
  /** Why the backend's last answer did not come. */
  outage?: string;
  private polledAt = 0;
  private pollGapMs = 0;
  /** An answer from before this, by `performance.now()`, would be no news, or would miss what is known. */
  private knownAt = 0;
  private readonly polled = new WeakSet<Task>();

  constructor(
    run: RunFolder,
    readonly backend: Backend,
    split: Split,
  ) {
    this.submitter = new Submitter(run, this, split);
  }

  get isPollDue(): boolean {
    return this.batches.size > 0 && Date.now() >= this.polledAt + this.pollGapMs;
  }

  /** Something is expected to change soon. */
  hurry(): void {
    if (this.outage === undefined) this.pollGapMs = Math.min(this.pollGapMs, this.backend.pace.pollMs[0]);
  }

  /** Brings the status of every submitted task up to date. If the backend does not answer, nothing changes. */
  async poll(): Promise<void> {
    const [fastest, slowest] = this.backend.pace.pollMs;
    const submitted = [...this.batches].filter((batch) => wasAccepted(batch) && !batch.tasks.every(isOver));
    // An answer from before a submission would show the job as ended, and one from before its claim as requeued.
    for (const task of submitted.flatMap(({ tasks }) => tasks)) {
      const isNewlyClaimed = !task.isClaimed && task.files.claim()?.wrapper !== undefined;
      if (isNewlyClaimed || !this.polled.has(task)) this.knownAt = performance.now();
      task.isClaimed ||= isNewlyClaimed;
      this.polled.add(task);
    }
    const usualGapMs = Math.min(slowest, Math.max(fastest, this.pollGapMs * 1.5));
    this.pollGapMs = usualGapMs;
    try {
      const statuses = submitted.length > 0 ? await this.backend.status(submitted, this.knownAt) : [];
      const changes = submitted.flatMap(({ tasks }, index) =>
        tasks.map((task, number) => update(task, statuses[index]?.[number])),
      );
      const unwanted = select(submitted, (task) => task.unwanted === true && task.endedAt === undefined);
      if (unwanted.length > 0) await this.backend.cancel(unwanted.slice(0, mostBatchesAtOnce));
      if (changes.includes(true) || unwanted.length > 0) this.pollGapMs = fastest;
      if (changes.includes(true)) this.submitter.hurry();
      this.outage = undefined;
    } catch (error) {
      this.outage = messageOf(error);
      this.pollGapMs = usualGapMs;
    }
    [this.polledAt, this.knownAt] = [Date.now(), performance.now()];
  }

  /** Clears away the batches whose outcomes the workflow has, and returns those that the backend is done with. */
  async releaseSpent(): Promise<LiveBatch[]> {
    const spent = [...this.batches].filter(
      (batch) => batch !== this.submitter.current && batch.tasks.every((task) => task.delivered),
    );
    const accepted = spent.filter(wasAccepted);
    const ended = accepted.filter(({ tasks }) => tasks.every((task) => task.endedAt !== undefined));
    if (ended.length < accepted.length) this.hurry();
    const unaccepted = spent.filter((batch) => !wasAccepted(batch)).slice(0, mostBatchesAtOnce);
    await this.withdraw(unaccepted.filter((batch) => !batch.isFresh));
    return [...unaccepted, ...(await this.cleanUp(ended.slice(0, mostBatchesAtOnce)))];
  }

  reasonsToWait(): [id: string, reason: string][] {
    return [...this.batches].flatMap(({ tasks, submission }) =>
      tasks.flatMap(({ files, status, verdict }): [string, string][] => {
        const reason = submission ? status?.state === 'waiting' && status.reason : this.submitter.obstacle;
        return reason && !verdict ? [[files.id, reason]] : [];
      }),
    );
  }

  private async cleanUp(batches: LiveBatch[]): Promise<LiveBatch[]> {
    if (batches.length === 0 || this.outage !== undefined) return [];
    try {
      await this.backend.cleanUp(batches);
      return batches;
    } catch (error) {
      this.outage = messageOf(error);
      return [];
    }
  }

  /** A submission whose answer never came may have left something. */
  private async withdraw(batches: readonly LiveBatch[]): Promise<void> {
    if (batches.length === 0) return;
    try {
      await this.backend.cancel(select(batches, () => true));
      await this.backend.cleanUp(batches);
    } catch {
      // Their claims are taken, so they can run nothing, and a backend that is down must not hold up the run's end.
    }
  }
}

function isOver({ verdict, endedAt }: Task): boolean {
  return verdict !== undefined && endedAt !== undefined;
}

function select(batches: readonly LiveBatch[], isSelected: (task: Task) => boolean): Selection[] {
  return batches
    .map((batch) => ({ batch, tasks: batch.tasks.flatMap((task, number) => (isSelected(task) ? number : [])) }))
    .filter(({ tasks }) => tasks.length > 0);
}

/** Says whether the task's state has changed. */
function update(task: Task, status: TaskStatus | undefined): boolean {
  const before = task.status;
  const hasEnded = status?.state === 'ended';
  // A scheduler may forget why a job died before we are done with it.
  const saysLess = hasEnded && !status.cause && (before?.cause || (before?.state === 'ended' && !status.reason));
  task.status = saysLess ? { ...before, state: 'ended' } : status;
  task.endedAt = hasEnded ? (task.endedAt ?? Date.now()) : undefined;
  // It has been requeued, or is a second copy. A claim is never re-entered, so it would only wait in order to exit.
  task.unwanted ||= task.isClaimed && status?.state === 'waiting';
  return before?.state !== status?.state;
}
