import type { AttemptRef } from '../../domain/jobs/keys.js';
import type { JobSettings } from '../../domain/spec/job-settings.js';
import type { AttemptFiles } from '../../store/attempt.js';
import {
  liveBatchNames,
  readBatch,
  readSubmission,
  recordBatch,
  removeBatch,
  type BatchRecord,
} from '../../store/batches.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { createBackend, queueName } from '../backends/index.js';
import { handlerOf } from '../kinds.js';
import { Queue } from './queue.js';
import type { LiveBatch, Task } from './task.js';

/** A worker's picture of the batches in a run's `live` folder, each in the queue of its backend. */
export class LiveJobs {
  private readonly batchesByName = new Map<string, LiveBatch>();
  private readonly tasksById = new Map<string, Task>();
  private readonly queuesByName = new Map<string, Queue>();

  constructor(
    private readonly home: Home,
    private readonly run: RunFolder,
    private readonly onExit: (attempt: AttemptFiles) => void,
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

  queueFor({ backend }: JobSettings): Queue {
    const { home, run, onExit } = this;
    const name = queueName(backend);
    const queue =
      this.queuesByName.get(name) ??
      new Queue(run, createBackend(backend, { home, run, onExit, environment: home.environmentOf(run) }));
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

  /** Records the attempts in as few batches as their backend allows. They are submitted after this. */
  async add(attempts: readonly AttemptRef[], settings: JobSettings): Promise<void> {
    const size = await this.queueFor(settings).backend.largestBatch(settings);
    for (let first = 0; first < attempts.length; first += size) {
      const record = await recordBatch(this.run, attempts.slice(first, first + size), settings.resources);
      if (!this.batchesByName.has(record.name)) this.adopt(record).isFresh = true;
    }
  }

  remove(batch: LiveBatch): void {
    removeBatch(this.run, batch.name);
    this.batchesByName.delete(batch.name);
    this.queueFor(batch.settings).batches.delete(batch);
    for (const { files } of batch.tasks) this.tasksById.delete(files.id);
  }

  private adopt({ name, attempts: refs, resources, createdAt }: BatchRecord): LiveBatch {
    const attempts = refs.map((ref) => this.run.attempt(ref));
    const settings = { ...handlerOf(this.run).settingsOf(this.run, refs[0]?.key ?? ''), resources };
    const batch: LiveBatch = {
      name,
      attempts,
      settings,
      createdAt,
      tasks: [],
      submission: readSubmission(this.run, name),
    };
    for (const files of attempts) {
      const task = { files, batch, copies: this.task(files.id)?.copies ?? [], verdict: files.verdict() };
      task.copies.push(task);
      batch.tasks.push(task);
      this.tasksById.set(files.id, task);
    }
    this.batchesByName.set(name, batch);
    this.queueFor(settings).batches.add(batch);
    return batch;
  }
}
