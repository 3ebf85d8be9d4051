import type { AttemptRef } from '../../domain/jobs/keys.js';
import { amends } from '../../domain/lifecycle.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import { plannerOf } from '../../kinds/notices.js';
import type { AttemptFiles } from '../../store/attempt.js';
import {
  liveBatchNames,
  lostBatchNames,
  nameBatch,
  readBatch,
  readSubmission,
  recordBatch,
  removeBatch,
  type BatchRecord,
} from '../../store/batches.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { createBackend, queueName } from '../backends/index.js';
import { Queue } from './queue.js';
import type { LiveBatch, Task, Terms } from './task.js';
import { termsOf } from './terms.js';

/** A worker's picture of the batches in a run's `live` folder, each in the queue of its backend. */
export class LiveJobs {
  private readonly batchesByName = new Map<string, LiveBatch>();
  private readonly tasksById = new Map<string, Task>();
  private readonly queuesByName = new Map<string, Queue>();
  private readonly queuesByBatch = new WeakMap<LiveBatch, Queue>();
  private recovery?: Promise<void>;

  constructor(
    private readonly home: Home,
    private readonly run: RunFolder,
    private readonly onExit: (attempt: AttemptFiles) => void,
    private readonly onRoom: () => void,
  ) {}

  get batches(): LiveBatch[] {
    return [...this.batchesByName.values()];
  }

  get queues(): Queue[] {
    return [...this.queuesByName.values()];
  }

  task(id: string): Task | undefined {
    return this.tasksById.get(id);
  }

  queueOf(batch: LiveBatch): Queue {
    return this.queuesByBatch.get(batch) as Queue;
  }

  private queueFor(settings: JobSettings): Queue {
    const { home, run, onExit, onRoom } = this;
    // A backend keeps the environment that it was made with.
    const name = `${queueName(settings)} ${run.journal.amendments.findLast((event) => amends(event, '--env'))?.revision}`;
    const queue =
      this.queuesByName.get(name) ??
      new Queue(
        run,
        createBackend(settings, { home, run, onExit, onRoom, environment: home.environmentOf(run) }),
        (batch, size) => this.split(batch, size),
      );
    this.queuesByName.set(name, queue);
    return queue;
  }

  /** Takes in the batches that an earlier worker, or another, has launched. */
  refresh(): void {
    for (const name of liveBatchNames(this.run).filter((name) => !this.batchesByName.has(name))) {
      const record = readBatch(this.run, name);
      if (record !== undefined) this.adopt(record);
    }
  }

  /** Gives a batch of its own to each attempt that has lost its batch's record. Its claim keeps it from running twice. */
  recoverOnce(): Promise<void> {
    this.recovery ??= this.recover().catch((error: unknown) => {
      this.recovery = undefined;
      throw error;
    });
    return this.recovery;
  }

  private async recover(): Promise<void> {
    const { run } = this;
    const lost = lostBatchNames(run);
    if (lost.length === 0) return;
    this.refresh();
    const latest = run.jobKeys().flatMap((key) => run.attempts(key).at(-1) ?? []);
    const ended: AttemptFiles[] = [];
    for (const files of latest.filter(({ id }) => !this.task(id))) {
      if (files.verdict()) ended.push(files);
      else await this.add([files], termsOf(run, files));
    }
    // Only the lost record knew which endings the workflow has yet to hear, so it is told them all again.
    if (ended[0]) await this.add(ended, termsOf(run, ended[0]));
    for (const name of lost) if (!this.batchesByName.has(name)) removeBatch(run, name);
  }

  /** Records the attempts as one batch. It is submitted after this. */
  async add(
    attempts: readonly AttemptRef[],
    { settings: { resources }, revision }: Terms,
    createdAt = Date.now(),
  ): Promise<void> {
    const name = nameBatch(this.run, attempts);
    const isFresh = readBatch(this.run, name) === undefined;
    const record = await recordBatch(this.run, attempts, { resources, revision, createdAt });
    const batch = this.batchesByName.get(name) ?? this.adopt(record);
    batch.isFresh ??= isFresh;
    batch.isAbsent ??= isFresh;
  }

  remove(batch: LiveBatch): void {
    if (this.batchesByName.get(batch.name) !== batch) return;
    removeBatch(this.run, batch.name);
    this.batchesByName.delete(batch.name);
    this.queueOf(batch).batches.delete(batch);
    for (const task of batch.tasks) {
      task.copies.splice(task.copies.indexOf(task), 1);
      if (task.copies[0] === undefined) this.tasksById.delete(task.files.id);
      else this.tasksById.set(task.files.id, task.copies[0]);
    }
  }

  /** The parts keep the batch's place in the queue. If this is cut short, doing it again gives the same parts. */
  private async split(batch: LiveBatch, size: number): Promise<void> {
    const { attempts, createdAt } = batch;
    for (let first = 0; first < attempts.length; first += size) {
      await this.add(attempts.slice(first, first + size), batch, createdAt);
    }
    this.remove(batch);
  }

  private adopt({ name, attempts: refs, resources, revision = 1, createdAt }: BatchRecord): LiveBatch {
    const attempts = refs.map((ref) => this.run.attempt(ref));
    const settings = { ...plannerOf(this.run).settingsOf(this.run.asOf(revision), refs[0]?.key ?? ''), resources };
    const batch: LiveBatch = {
      name,
      attempts,
      settings,
      revision,
      createdAt,
      tasks: [],
      submission: readSubmission(this.run, name),
    };
    for (const files of attempts) {
      const task: Task = { files, batch, copies: this.task(files.id)?.copies ?? [], verdict: files.verdict() };
      task.copies.push(task);
      task.unwanted = task.verdict !== undefined && files.isRevoked();
      batch.tasks.push(task);
      this.tasksById.set(files.id, task);
    }
    this.batchesByName.set(name, batch);
    this.queuesByBatch.set(batch, this.queueFor(settings));
    this.queueOf(batch).batches.add(batch);
    return batch;
  }
}
