import { get } from 'node:http';
import { signalProcess } from '../../store/processes.js';
import type { Child } from './child.js';
import { loopback } from './ports.js';
import { Watchdog } from './watchdog.js';

const askServerEveryMs = 3000;

/** Kills a worker that hangs, so that it is replaced as a dead one is. `onTick` hears whether it has fallen silent. */
export function watchWorker(worker: Child, onTick: (isSilent: boolean) => void): Watchdog {
  const watchdog = killIfHung('worker', worker, ({ isSuspect }) => {
    worker.ping();
    onTick(isSuspect);
  });
  worker.onAnswer(() => watchdog.feed());
  return watchdog;
}

/** The same for the server. Its web API takes the whole way that a client does, and needs no gRPC in this process. */
export function watchServer(server: Child, uiPort: number): Watchdog {
  const watchdog = killIfHung('Temporal server', server);
  const ask = (): void => {
    const options = { host: loopback, port: uiPort, path: '/api/v1/namespaces/default', timeout: 5000 };
    const request = get(options, (answer) => answer.resume().on('end', () => watchdog.feed()));
    request.on('timeout', () => request.destroy()).on('error', () => undefined);
  };
  repeatWhileUp(server, askServerEveryMs, ask);
  return watchdog;
}

function killIfHung(name: string, child: Child, onTick?: (watchdog: Watchdog) => void): Watchdog {
  const watchdog = new Watchdog(child.id);
  repeatWhileUp(child, 1000, () => {
    watchdog.tick();
    onTick?.(watchdog);
    if (!watchdog.isHung) return;
    signalProcess(child.id, 'SIGKILL');
    console.error(`The ${name} has stopped answering, and is being replaced.`);
  });
  return watchdog;
}

function repeatWhileUp(child: Child, everyMs: number, work: () => void): void {
  const timer = setInterval(() => {
    try {
      work();
    } catch {
      // A full disk, or too many open files, must not end the supervisor.
    }
  }, everyMs);
  void child.exited.then(() => clearInterval(timer));
}
