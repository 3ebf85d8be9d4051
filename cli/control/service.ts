import type { Home } from '../../store/home.js';
import { servingHosts } from '../../store/hosts.js';
import { isServing, readState } from '../../workers/service/state.js';
import type { Controller } from './controller.js';

/** Whether Temporal can be asked something without starting anything. */
export function isServiceUp(home: Home): boolean {
  const service = readState(home);
  return (service !== undefined && isServing(service)) || servingHosts(home).length > 0;
}

/** Temporal's client takes a while to load, so it is imported only by a command that turns out to need it. */
export async function withController<T>(
  home: Home,
  use: (controller: Controller) => Promise<T>,
  connectMs?: number,
): Promise<T> {
  return (await import('./controller.js')).Controller.use(home, use, connectMs);
}
