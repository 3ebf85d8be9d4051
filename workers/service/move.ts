import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../domain/errors.js';
import type { Home } from '../../store/home.js';
import { identify, isOnThisHost } from '../../store/processes.js';
import { setDatabaseAside } from './database.js';
import { passLease, readLease, readState } from './state.js';

/** Long enough for a supervisor to see that its lease is gone and to end its worker and server. */
const patienceMs = 15_000;

/** Takes the service from the host that has it, so that it can be started on this one. */
export async function takeFromOtherHost(home: Home, say: (message: string) => void): Promise<void> {
  const lease = readLease(home);
  if (lease.holder === undefined || isOnThisHost(lease.holder)) return;
  const { host } = lease.holder;
  // Holding the lease meanwhile keeps anyone else from starting a server on a database that is still in use.
  if (!(await passLease(home, lease, identify())))
    throw new UserError('The service has just changed hands. Try again.');

  say(`Waiting for the service on ${host} to stop.`);
  const hasStopped = (): boolean => readState(home)?.stopped === true;
  for (const giveUpAt = Date.now() + patienceMs; !hasStopped() && Date.now() < giveUpAt;) await sleep(100);
  if (!hasStopped())
    say(`${host} does not answer. The runs and Schedules go on from their folders, with a new database.`);
  await passLease(home, readLease(home), undefined);
}

/** A host that has not said that it stopped may still have the database open, and two servers on one would ruin it. */
export function setAsideDatabaseInUse(home: Home): void {
  const { supervisor, stopped } = readState(home) ?? {};
  if (supervisor === undefined || isOnThisHost(supervisor) || stopped) return;
  setDatabaseAside(home, `before-lease-${readLease(home).number}`);
}
