import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Home } from '../../store/home.js';
import { identify, isAlive, signalProcess } from '../../store/processes.js';
import { startSupervisor } from './control.js';
import { readLease, readState } from './state.js';
import { Watchdog } from './watchdog.js';

/** Whoever is killing the whole service, one process after another, gets this long to reach the worker. */
const reviveAfterMs = 2000;

/** In the worker: answers the supervisor's pings, and starts another supervisor if this one dies or hangs. */
export async function keepSupervised(home: Home): Promise<never> {
  const watchdog = new Watchdog(identify(process.ppid));
  process.on('message', () => {
    watchdog.feed();
    process.send?.('alive', undefined, undefined, () => undefined);
  });
  for (; process.connected; await sleep(1000)) {
    watchdog.tick();
    if (watchdog.isHung) signalProcess(watchdog.id, 'SIGKILL');
  }
  // The new supervisor ends this worker, so the loop goes on only if it could not start.
  for (;;) {
    await sleep(reviveAfterMs);
    await revive(home).catch((error: unknown) => console.error(error));
  }
}

async function revive(home: Home): Promise<void> {
  const [{ holder, number }, state] = [readLease(home), readState(home)];
  if (!holder || isAlive(holder) || !isDeepStrictEqual(holder, state?.supervisor)) return;
  await startSupervisor(home, { temporal: state?.embedded?.temporal, afterLease: number }).exited;
}
