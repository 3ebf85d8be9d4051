import { once } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { Serial } from './serial.js';

type Tasks = Record<string, (question: never) => unknown>;

/** Runs pure functions beside the worker's own thread, which has heartbeats to send and jobs to watch. */
export class Thread<T extends Tasks> {
  private worker?: Worker;
  private readonly questions = new Serial();

  /** `module` hands its tasks to `serve`. It is started by the first question, and never keeps the process alive. */
  constructor(private readonly module: URL) {}

  ask<Name extends keyof T>(task: Name, question: Parameters<T[Name]>[0]): Promise<ReturnType<T[Name]>> {
    return this.questions.run(async () => {
      const worker = (this.worker ??= new Worker(this.module));
      try {
        worker.ref();
        worker.postMessage({ task, question });
        return ((await once(worker, 'message')) as [ReturnType<T[Name]>])[0];
      } catch (error) {
        this.worker = undefined;
        throw error;
      } finally {
        worker.unref();
      }
    });
  }
}

export function serve<T extends Tasks>(tasks: T): T {
  parentPort?.on('message', ({ task, question }: { task: string; question: never }) => {
    parentPort?.postMessage(tasks[task]?.(question));
  });
  return tasks;
}
