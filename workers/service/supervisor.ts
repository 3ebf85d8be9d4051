import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { explainFault } from '../../store/faults.js';
import type { Home } from '../../store/home.js';
import { identify, isAlive } from '../../store/processes.js';
import { installedBuild } from '../bundle.js';
import { configuredTarget, embeddedTarget } from '../connection.js';
import { endProcess, startChild, type Child } from './child.js';
import { choosePort, loopback } from './ports.js';
import { Gate } from './private/gate.js';
import { obstacleToPrivacy } from './private/namespace.js';
import { serverBanner, startServer } from './server.js';
import {
  passLease,
  readLease,
  readState,
  servicePath,
  takeLease,
  writeState,
  type Embedded,
  type ServiceState,
} from './state.js';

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
  private gate?: Gate;
  private relay?: Child;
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
      await Promise.race([this.startMissing().catch((error: unknown) => this.retryIfPortRace(error)), stopped]);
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
    const { temporal } = this.options;
    if (temporal && !isUp(this.server)) await this.startServer(temporal);
    if (this.gate && this.server && !isUp(this.relay))
      this.relay = this.watch(this.gate.leadTo(this.server, servicePath(this.home, 'server.log')));
    if (!isUp(this.worker)) await this.startWorker();
    if (!this.state.ready) this.record({ ready: true, error: undefined });
  }

  /** The server's ports are free when they are chosen, but may be taken a moment later. */
  private retryIfPortRace(error: unknown): Promise<void> {
    if (!explainFault(error).includes('address already in use')) throw error;
    return this.startMissing();
  }

  private async startServer(temporal: string): Promise<void> {
    // Tasks that were on their way from the dead server are lost, and only a new worker looks for such.
    await Promise.all([endProcess(this.worker?.id, 0), endProcess(this.relay?.id, 0)]);
    const embedded = (this.gate && this.state.embedded) ?? (await this.planServer(temporal));
    this.state.embedded = embedded;
    this.server = this.watch(startServer(this.home, embedded));
    this.record({ address: `${loopback}:${embedded.port}`, server: this.server.id, ready: false });
    await this.server.untilPrinted(serverBanner);
  }

  /** It keeps to the ports that it had before, where they are free. */
  private async planServer(temporal: string): Promise<Embedded> {
    const before = this.state.embedded ?? this.options.defaults;
    const openBecause = await obstacleToPrivacy();
    const gate = openBecause === undefined ? new Gate() : undefined;
    const takePort = gate?.open.bind(gate) ?? choosePort;
    const ports = { port: await takePort(before?.port, this.options.port), uiPort: await takePort(before?.uiPort) };
    this.gate = gate;
    return { temporal, ...ports, openBecause };
  }

  private async startWorker(): Promise<void> {
    const argv = [process.execPath, workerEntry, this.home.dir, ...(this.server ? [this.state.address] : [])];
    this.worker = this.watch(startChild('worker', argv, servicePath(this.home, 'worker.log')));
    this.record({ worker: this.worker.id, build: installedBuild(), ready: false });
    await this.worker.untilPrinted(new RegExp(workerBanner));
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
      return isDeepStrictEqual(readLease(this.home).holder, this.state.supervisor);
    } catch {
      return true;
    }
  }

  private async shutDown(): Promise<void> {
    await endProcess(this.worker?.id, 4000);
    await Promise.all([endProcess(this.server?.id, 1000), endProcess(this.relay?.id, 0)]);
    if (!existsSync(this.home.path('service'))) return;
    if (this.holdsLease()) await passLease(this.home, readLease(this.home), undefined);
    // Another host is waiting to hear this, unless it has given up and written a state of its own.
    else if (isDeepStrictEqual(readState(this.home)?.supervisor, this.state.supervisor)) this.record({ stopped: true });
  }
}

function isUp(child: Child | undefined): boolean {
  return child !== undefined && isAlive(child.id);
}
