import type { Alarm } from '../alarm.js';
import type { Task } from './task.js';

const mostAtOnce = 1000;
/** A job that ends this soon after its launch takes less time than two of a workflow's activities would. */
const briefMs = 150;
/** An ending that a launch has reported waits this long for others, before the watch reports it too. */
const quietMs = 1000;

/** The tasks that have ended, each kept until the workflow says that it has seen so. */
export class Outbox {
  private readonly tasks = new Set<Task>();
  private readonly quietUntil = new WeakMap<Task, number>();
  private wasLastBrief = false;

  /** `alarm` rings at each new ending. */
  constructor(private readonly alarm: Alarm) {}

  get contents(): Task[] {
    return [...this.tasks].slice(0, mostAtOnce);
  }

  get hasNews(): boolean {
    const now = Date.now();
    return [...this.tasks].some((task) => now >= (this.quietUntil.get(task) ?? 0));
  }

  add(task: Task): void {
    if (this.tasks.has(task)) return;
    this.tasks.add(task);
    this.wasLastBrief = (task.verdict?.endedAt ?? Infinity) - task.batch.createdAt < briefMs;
    this.alarm.ring();
  }

  acknowledge(wasSeen: (task: Task) => boolean): void {
    for (const task of [...this.tasks].filter(wasSeen)) {
      this.tasks.delete(task);
      task.delivered = true;
    }
  }

  /** While the run's jobs are brief, gives these a moment to end, so that their launch can say how they did. */
  async linger(tasks: readonly Task[]): Promise<void> {
    if (!this.wasLastBrief) return;
    const until = Date.now() + briefMs;
    const unended = (): Task[] => tasks.filter(({ verdict }) => verdict === undefined);
    for (const task of tasks) this.quietUntil.set(task, until + quietMs);
    while (unended().length > 0 && Date.now() < until) await this.alarm.sleep(until - Date.now());
    for (const task of unended()) this.quietUntil.delete(task);
  }
}
