import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { explainFault } from '../../store/faults.js';
import type { Home } from '../../store/home.js';
import { identify, isAlive } from '../../store/processes.js';
import { configuredTarget, embeddedTarget } from '../connection.js';
import { endProcess, startChild, type Child } from './child.js';
import { choosePort, loopback, serverBanner, startServer } from './server.js';
import { passLease, readLease, readState, servicePath, takeLease, writeState, type ServiceState } from './state.js';

export interface ServiceOptions {
  /** The program to run a server with. Without it, the worker serves the cluster that Temporal's settings name. */
  temporal?: string;
  port?: number;
  /** The ports to try first, when the service has had none before. */
  defaults?: { port: number; uiPort: number };
}

export const workerBanner = 'Longhaul worker ready';
const leaseCheckMs = 1000;
const workerEntry = fileURLToPath(new URL('./worker-main.js', import.meta.url));

/** Keeps a server and a worker running. Jobs are not its children's concern, and outlive all three. */
export class Supervisor {
  private server?: Child;
  private worker?: Child;
  private state: ServiceState;
  private wake = (): void => undefined;

  constructor(
    private readonly home: Home,
    private readonly options: ServiceOptions,
  ) {
    const { address, namespace, taskQueue } = (options.temporal ? undefined : configuredTarget()) ?? embeddedTarget('');
    this.state = { supervisor: identify(), ready: false, address, namespace, taskQueue };
  }

  /** Returns when it is told to stop or loses its lease. Throws if its children never come up at all. */
  async run(stop: AbortSignal): Promise<void> {
    if (!(await takeLease(this.home))) return;
    const earlier = readState(this.home);
    await Promise.all([endProcess(earlier?.worker, 0), endProcess(earlier?.server, 0)]);
    this.state.embedded = this.options.temporal ? earlier?.embedded : undefined;
    const stopped = new Promise((resolve) => stop.addEventListener('abort', resolve));
    try {
      await Promise.race([this.startMissing(), stopped]);
      for (let failures = 0; !stop.aborted && this.holdsLease();) {
        await Promise.race([this.startMissing(), stopped]).then(
          () => (failures = 0),
          (error: unknown) => this.noteFailure(error, ++failures),
        );
        await Promise.race([this.untilNextLook(failures), stopped]);
      }
    } finally {
      await this.shutDown();
    }
  }

  private async startMissing(): Promise<void> {
    const { temporal, port: asked, defaults } = this.options;
    if (temporal && !(this.server && isAlive(this.server.id))) {
      // Tasks that were on their way from the dead server are lost, and only a new worker looks for such.
      await endProcess(this.worker?.id, 0);
      const before = this.state.embedded ?? defaults;
      const embedded = {
        temporal,
        port: await choosePort(before?.port, asked),
        uiPort: await choosePort(before?.uiPort),
      };
      this.server = this.watch(startServer(this.home, embedded));
      this.record({ embedded, address: `${loopback}:${embedded.port}`, server: this.server.id, ready: false });
      await this.server.untilPrinted(serverBanner);
    }
    if (!(this.worker && isAlive(this.worker.id))) {
      const argv = [process.execPath, workerEntry, this.home.dir, ...(temporal ? [this.state.address] : [])];
      this.worker = this.watch(startChild('worker', argv, servicePath(this.home, 'worker.log')));
      this.record({ worker: this.worker.id, ready: false });
      await this.worker.untilPrinted(new RegExp(workerBanner));
    }
    if (!this.state.ready) this.record({ ready: true, error: undefined });
  }

  private untilNextLook(failures: number): Promise<unknown> {
    if (failures > 0) return sleep(Math.min(10_000, 100 * 2 ** failures));
    return new Promise((wake) => {
      this.wake = () => wake(undefined);
      setTimeout(wake, leaseCheckMs);
    });
  }

  private watch(child: Child): Child {
    void child.exited.then(() => this.wake());
    return child;
  }

  private record(change: Partial<ServiceState>): void {
    const state = { ...this.state, ...change };
    writeState(this.home, state);
    this.state = state;
  }

  private noteFailure(error: unknown, failures: number): void {
    try {
      // One failure may be only a child that was killed as it started.
      if (failures > 2) this.record({ error: explainFault(error) });
      console.error(explainFault(error));
    } catch {
      // The disk may be full, which is no reason to stop trying.
    }
  }

  /** Deleting the home is one way to lose it. */
  private holdsLease(): boolean {
    try {
      return readLease(this.home).holder?.pid === process.pid;
    } catch {
      return true;
    }
  }

  private async shutDown(): Promise<void> {
    await endProcess(this.worker?.id, 4000);
    await endProcess(this.server?.id, 1000);
    if (existsSync(this.home.path('service')) && this.holdsLease())
      await passLease(this.home, readLease(this.home), undefined);
  }
}
