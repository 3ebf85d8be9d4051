import { UserError } from '../domain/errors.js';
import { writeCache } from './cache.js';
import { readCache } from './files.js';
import { identify, isAlive, isOnThisHost, type ProcessId } from './processes.js';
import type { RunFolder } from './run-folder.js';

/** The last word from the worker that controls a run. */
export interface Presence {
  worker: ProcessId;
  /** Its LONGHAUL_HOME. */
  home: string;
  homeId?: string;
  seenAt: number;
  /** Why each attempt that has not started is waiting, by its id. */
  waiting: Record<string, string>;
  /** What keeps the controller from getting on, such as a scheduler that does not answer. */
  trouble?: string;
}

export const presenceEveryMs = 5000;
const silenceMs = 6 * presenceEveryMs;

export function readPresence(run: RunFolder): Presence | undefined {
  return readCache(run.path('cache', 'controller.json'));
}

export function writePresence(run: RunFolder, news: Pick<Presence, 'home' | 'homeId' | 'waiting' | 'trouble'>): void {
  writeCache(run, 'controller.json', { ...news, worker: identify(), seenAt: Date.now() });
}

export function isPresent({ worker, seenAt }: Pick<Presence, 'worker' | 'seenAt'>): boolean {
  return Date.now() - seenAt < silenceMs && (!isOnThisHost(worker) || isAlive(worker));
}

/** A folder has one controller at a time, though two homes may both know of it. */
export function checkNotOwnedElsewhere(run: RunFolder, home: { dir: string; id?: string }): void {
  const presence = readPresence(run);
  if (presence === undefined || !isPresent(presence)) return;
  if (presence.homeId === undefined ? presence.home === home.dir : presence.homeId === home.id) return;
  const owner = `the service in ${presence.home} on ${presence.worker.host}`;
  throw new UserError(`${run.dir} is being run by ${owner}. Use that LONGHAUL_HOME, or stop that service first.`);
}
