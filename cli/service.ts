import type { Home } from '../store/home.js';
import { isAlive } from '../store/processes.js';
import { isServing, readForegroundWorker, readState } from '../workers/service/state.js';
import type { Controller } from './controller.js';

/** Whether Temporal can be asked something without starting anything. */
export function isServiceUp(home: Home): boolean {
  const [service, foreground] = [readState(home), readForegroundWorker(home)];
  return (service !== undefined && isServing(service)) || (foreground !== undefined && isAlive(foreground));
}

/** Temporal's client takes a while to load, so it is imported only by a command that turns out to need it. */
export async function withController<T>(home: Home, use: (controller: Controller) => Promise<T>): Promise<T> {
  return (await import('./controller.js')).Controller.use(home, use);
}
