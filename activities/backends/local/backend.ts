import type { AttemptFiles, Claim } from '../../../store/attempt.js';
import { exists } from '../../../store/files.js';
import { isAlive, isOnThisHost, killJobsWritingTo, signalGroup, signalProcess } from '../../../store/processes.js';
import type { Backend, Batch, Pace, Selection, TaskStatus } from '../backend.js';
import type { LocalCores } from './cores.js';
import { LocalGpus, type LocalContext } from './gpus.js';
import { Launcher } from './launcher.js';

/** Runs jobs on the worker's own host. It has no queue: an attempt's claim is all that it knows. */
export class LocalBackend implements Backend {
  readonly pace: Pace = { pollMs: [20, 1000], submitGapMs: 0 };
  readonly explainsEndings = false;
  readonly programs = [];
  private readonly children = new Set<string>();
  private readonly claims = new WeakMap<AttemptFiles, Claim>();
  private readonly gpus: LocalGpus;
  private readonly launcher: Launcher;

  constructor(
    private readonly context: LocalContext,
    /** Absent where a host's slots do the sharing. */
    private readonly cores?: LocalCores,
  ) {
    this.gpus = new LocalGpus(context);
    this.launcher = new Launcher(context.environment);
  }

  lagMs(): number {
    return 1000;
  }

  /** Each job waits for its own GPUs, and for its own cores if there are too few for all. */
  largestBatch(batch: Batch): Promise<number> {
    return Promise.resolve(batch.settings.resources.gpus || this.cores?.fits(batch) === false ? 1 : Infinity);
  }

  describe({ settings }: Batch): undefined {
    this.gpus.check(settings.resources.gpus ?? 0);
    return undefined;
  }

  async submit(batch: Batch): Promise<string> {
    const attempts = batch.attempts.filter((attempt) => !attempt.claim() && !this.children.has(attempt.id));
    // A batch of which some jobs run can no longer be split, so the rest cannot wait either.
    this.cores?.take({ ...batch, attempts }, attempts.length < batch.attempts.length);
    try {
      for (const attempt of attempts) await this.start(attempt, batch.settings.resources.gpus);
    } finally {
      for (const attempt of attempts) if (!this.children.has(attempt.id)) this.cores?.release(attempt);
    }
    return 'local';
  }

  /** Submitting again is harmless, as it passes over what has been claimed. */
  find(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  status(batches: readonly Batch[]): Promise<TaskStatus[][]> {
    return Promise.resolve(batches.map(({ attempts }) => attempts.map((attempt) => this.statusOf(attempt))));
  }

  cancel(selections: readonly Selection[]): Promise<void> {
    const attempts = selections.flatMap(({ batch, tasks }) => tasks.map((task) => batch.attempts[task]));
    for (const attempt of attempts.flatMap((attempt) => attempt ?? [])) {
      const { wrapper, command } = this.claimOf(attempt) ?? {};
      if (wrapper) signalProcess(wrapper, 'SIGTERM');
      // A wrapper whose folder has been deleted cannot pass the signal on.
      if (exists(attempt.script)) continue;
      if (command) signalGroup(command, 'SIGKILL');
      // The folder may have gone before its claim was ever read.
      killJobsWritingTo(attempt.dir);
    }
    return Promise.resolve();
  }

  cleanUp(): Promise<void> {
    return Promise.resolve();
  }

  async start(attempt: AttemptFiles, gpus: number | undefined): Promise<void> {
    const variables = gpus === undefined ? {} : await this.gpus.lease(attempt, gpus);
    await this.launcher.start(attempt.script, variables, () => {
      this.children.delete(attempt.id);
      this.cores?.release(attempt);
      this.context.onExit(attempt);
    });
    this.children.add(attempt.id);
  }

  statusOf(attempt: AttemptFiles): TaskStatus {
    const wrapper = this.claimOf(attempt)?.wrapper;
    if (this.children.has(attempt.id)) return { state: 'running' };
    if (wrapper === undefined) return { state: 'ended' };
    if (isOnThisHost(wrapper)) return { state: isAlive(wrapper) ? 'running' : 'ended' };
    // Nothing here can prove that a process on another host is gone, but its own record or that host's word can.
    return attempt.exitRecord() || attempt.isGone() ? { state: 'ended' } : { state: 'running' };
  }

  /** A whole claim is remembered, so that a job stays within reach if its file goes. */
  private claimOf(attempt: AttemptFiles): Claim | undefined {
    const claim = this.claims.get(attempt) ?? attempt.claim();
    if (claim?.command) this.claims.set(attempt, claim);
    return claim;
  }
}
