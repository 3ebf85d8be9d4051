import type { Ending } from '../../domain/jobs/policy.js';
import type { Controls, Phase } from '../../domain/lifecycle.js';
import { enforceBudget } from '../../kinds/budget.js';
import { plannerOf } from '../../kinds/notices.js';
import { allFrozenCode } from '../../store/code/frozen.js';
import { FolderAway } from '../../store/held-folders.js';
import type { Home } from '../../store/home.js';
import { presenceEveryMs, writePresence } from '../../store/presence.js';
import type { RunFolder } from '../../store/run-folder.js';
import { endingsOf, readStopOrder } from '../../store/units.js';
import { Alarm } from '../alarm.js';
import { inspect, needsInspecting, withdraw } from './inspect.js';
import { LiveJobs } from './live-jobs.js';
import { Outbox } from './outbox.js';
import type { Queue } from './queue.js';
import { settle } from './settle.js';
import type { Task } from './task.js';
import { isOutdated } from './terms.js';

export interface News {
  endings: Ending[];
  controls: Controls;
}

const tickMs = 200;
/** Once nothing has happened for a while, looks slow down. All runs then look together, which wakes the worker once. */
const quiet = { afterMs: 10_000, tickMs: 2000 };
const reviewEveryMs = 1000;
/** Most drains are over in a moment, so their first looks come sooner. */
const firstDrainTickMs = 10;
/** Looking at every job takes at most this share of the worker's time, however many there are. */
const lookingShare = { whileAllWait: 0.03, whileSomeEnd: 0.3 };

/** Watches all of one run's live jobs. Slow tasks go on in the background, so that none holds up the others. */
export class Watcher {
  private readonly alarm = new Alarm();
  readonly outbox = new Outbox(this.alarm);
  readonly jobs: LiveJobs;
  private readonly busy = new Set<unknown>();
  private nextLookAt = 0;
  private stirredAt = 0;
  private nextReviewAt = Date.now() + reviewEveryMs;
  private presence = { at: 0, text: '' };
  private failure?: Error;
  private isRetired = false;

  constructor(
    private readonly home: Home,
    private readonly run: RunFolder,
  ) {
    this.jobs = new LiveJobs(
      home,
      run,
      ({ id }) => this.examine(this.jobs.task(id), false),
      () => {
        for (const { submitter } of this.jobs.queues) submitter.hurry();
        this.lookNow();
      },
    );
  }

  /** Waits until an attempt has ended or the run's controls are past `revision`. An ending comes again until it is `seen`. */
  async nextNews(seen: readonly string[], revision: number, signal: AbortSignal): Promise<News> {
    await this.jobs.recoverOnce();
    const seenIds = new Set(seen);
    this.outbox.acknowledge(({ files }) => seenIds.has(files.id));
    this.stirredAt = Date.now();
    for (;;) {
      const controls = this.tick(tickMs);
      if (this.outbox.hasNews || controls.revision > revision) {
        const ended = this.outbox.contents.map(({ files }) => files);
        return { endings: endingsOf(this.run, ended), controls };
      }
      const isQuiet = Date.now() - this.stirredAt > quiet.afterMs;
      await this.alarm.sleep(isQuiet ? quiet.tickMs - (Date.now() % quiet.tickMs) : tickMs, signal);
    }
  }

  /**
   * Waits until the backends are rid of the batches that they hold now, whose endings no one is waiting for. It gives
   * up if the run's plan changes after `revision`.
   */
  async drain(revision: number, signal: AbortSignal): Promise<void> {
    await this.jobs.recoverOnce();
    this.jobs.refresh();
    const attempts = new Set(this.jobs.batches.flatMap(({ attempts }) => attempts.map(({ id }) => id)));
    const isHeld = ({ files }: Task): boolean => attempts.has(files.id);
    this.lookNow();
    for (let everyMs = firstDrainTickMs; ; everyMs = Math.min(tickMs, everyMs * 1.3)) {
      if (this.tick(everyMs).plan > revision || !this.jobs.batches.some(({ tasks }) => tasks.some(isHeld))) return;
      this.outbox.acknowledge(isHeld);
      await this.alarm.sleep(everyMs, signal);
    }
  }

  lookNow(): void {
    [this.nextLookAt, this.stirredAt] = [0, Date.now()];
    this.alarm.ring();
  }

  /** Another run has taken the folder's path, so this must look there no more. */
  retire(): void {
    this.isRetired = true;
  }

  private tick(everyMs: number): Controls {
    if (this.isRetired) throw new FolderAway(this.run.dir);
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    const controls = this.run.journal.controls();
    if (Date.now() >= this.nextLookAt) this.look(controls, everyMs);
    return controls;
  }

  private look({ phase }: Controls, everyMs: number): void {
    const began = Date.now();
    this.jobs.refresh();
    const tasks = this.jobs.batches.flatMap(({ tasks }) => tasks.filter(({ delivered }) => !delivered));
    const areSomeEnding = tasks.map((task) => this.lookAt(task, phase)).includes(true);
    if (areSomeEnding) this.stirredAt = began;
    for (const queue of this.jobs.queues) {
      this.inBackground(queue.submitter, () => queue.submitter.submitWaiting());
      this.inBackground(queue.batches, () => this.release(queue));
      if (queue.isPollDue) this.inBackground(queue, () => queue.poll());
    }
    if (began >= this.nextReviewAt && phase !== 'cancelling') this.inBackground(this, () => this.review(tasks));
    this.showPresence();
    const share = areSomeEnding ? lookingShare.whileSomeEnd : lookingShare.whileAllWait;
    this.nextLookAt = began + Math.max(everyMs, (Date.now() - began) / share);
  }

  /** Says whether the task has ended, or is about to. */
  private lookAt(task: Task, phase: Phase): boolean {
    if (task.verdict !== undefined) {
      this.outbox.add(task);
      return true;
    }
    const mustStop = phase === 'cancelling' || readStopOrder(this.run, task.files.key) !== undefined;
    if (task.isWithdrawn === undefined && this.isOutdated(task)) this.inBackground(task, () => withdraw(task));
    const isEnding = needsInspecting(task, mustStop);
    if (isEnding) this.examine(task, mustStop);
    return isEnding;
  }

  private isOutdated({ batch, files }: Task): boolean {
    const { revision } = this.run;
    if (batch.review?.revision !== revision)
      batch.review = { revision, isOutdated: isOutdated(this.run, files.key, batch.revision) };
    return batch.review.isOutdated;
  }

  private examine(task: Task | undefined, mustStop: boolean): void {
    if (task === undefined || task.verdict !== undefined) return;
    this.inBackground(task, async () => {
      const { files, batch } = task;
      const judgement = files.verdict() ?? (await inspect(task, this.jobs.queueOf(batch), mustStop));
      if (judgement === undefined) return;
      task.verdict = files.verdict() ?? (await settle(this.run.asOf(batch.revision), files, batch.settings, judgement));
      this.outbox.add(task);
    });
  }

  /** Shows frozen jobs the data that has appeared, holds them to the budget, and lets the run's kind look at what they are doing. */
  private async review(tasks: readonly Task[]): Promise<void> {
    const began = Date.now();
    for (const code of allFrozenCode(this.run)) await code.linkNewData([code.manifest.workDir]);
    const live = tasks.flatMap(({ files, verdict }) => (verdict ? [] : [files]));
    await enforceBudget(this.run, live);
    await plannerOf(this.run).watch?.(this.run, live);
    this.nextReviewAt =
      Date.now() + Math.max(reviewEveryMs, Math.min(30_000, (Date.now() - began) / lookingShare.whileAllWait));
  }

  private async release(queue: Queue): Promise<void> {
    for (const batch of await queue.releaseSpent()) this.jobs.remove(batch);
  }

  private inBackground(subject: unknown, task: () => Promise<void>): void {
    if (this.busy.has(subject)) return;
    this.busy.add(subject);
    task()
      .catch((error: Error) => (this.failure ??= error))
      .finally(() => this.busy.delete(subject));
  }

  private showPresence(): void {
    const waiting = this.jobs.queues.flatMap((queue) => queue.reasonsToWait());
    const trouble = this.jobs.queues.find((queue) => queue.outage !== undefined)?.outage;
    const news = { home: this.home.dir, homeId: this.home.id, waiting: Object.fromEntries(waiting), trouble };
    const text = JSON.stringify(news);
    if (text === this.presence.text && Date.now() < this.presence.at + presenceEveryMs) return;
    this.presence = { at: Date.now(), text };
    writePresence(this.run, news);
  }
}
