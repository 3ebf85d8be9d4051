import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { Alarm } from '../../activities/alarm.js';
import { explainFault } from '../../store/faults.js';
import type { Home } from '../../store/home.js';
import { identify } from '../../store/processes.js';
import { installedBuild } from '../bundle.js';
import { configuredTarget, embeddedTarget } from '../connection.js';
import { endProcess, isUp, node, startChild, type Child } from './child.js';
import { watchServer, watchWorker } from './health.js';
import { setAsideDatabaseInUse } from './move.js';
import { loopback } from './ports.js';
import { EmbeddedServer, serverBanner } from './server.js';
import { passLease, readLease, readState, servicePath, takeLease, writeState, type ServiceState } from './state.js';

export interface ServiceOptions {
  /** The program to run a server with. Without it, the worker serves the cluster that Temporal's settings name. */
  temporal?: string;
  port?: number;
  /** The ports to try first, when the service has had none before. */
  defaults?: { port: number; uiPort: number };
  /** For one that stands in for a dead supervisor: that one's lease. If it has passed on, as by "down", this leaves. */
  afterLease?: number;
}

export const workerBanner = 'Longhaul worker ready';
const leaseCheckMs = 1000;
const mostServerStarts = 3;
const workerEntry = fileURLToPath(new URL('./worker-main.js', import.meta.url));

/** Keeps a server and a worker running. Jobs are not its children's concern, and outlive all three. */
export class Supervisor {
  private server?: EmbeddedServer;
  private worker?: Child;
  private state: ServiceState;
  private readonly alarm = new Alarm();

  constructor(
    private readonly home: Home,
    private readonly options: ServiceOptions,
  ) {
    const { address, namespace, taskQueue } = (options.temporal ? undefined : configuredTarget()) ?? embeddedTarget('');
    this.state = { supervisor: identify(), ready: false, address, namespace, taskQueue };
  }

  /** Returns when it is told to stop or loses its lease. Throws if its children never come up at all. */
  async run(stop: AbortSignal): Promise<void> {
    const stopped = once(stop, 'abort');
    if (!(await takeLease(this.home, this.options.afterLease))) return;
    setAsideDatabaseInUse(this.home);
    const earlier = readState(this.home);
    await Promise.all([endProcess(earlier?.worker, 0), endProcess(earlier?.server, 0)]);
    const { temporal, port, defaults } = this.options;
    const preferred = earlier?.embedded ?? defaults;
    if (temporal) this.server = new EmbeddedServer(this.home, { temporal, port, preferred }, () => this.alarm.ring());
    await Promise.race([this.keepUp(stop), stopped]).finally(() => this.shutDown());
  }

  private async keepUp(stop: AbortSignal): Promise<void> {
    await this.startFirst(stop);
    for (let failures = 0; !stop.aborted && this.holdsLease();) {
      await this.startMissing(stop).then(
        () => (failures = 0),
        (error: unknown) => this.noteFailure(error, ++failures),
      );
      await (failures > 0 ? sleep(Math.min(10_000, 100 * 2 ** failures)) : this.alarm.sleep(leaseCheckMs));
    }
  }

  /** The server's ports may be taken just after they are chosen, and on a busy host it sometimes crashes as it starts. */
  private async startFirst(stop: AbortSignal): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.startMissing(stop);
      } catch (error) {
        if (tries === mostServerStarts || stop.aborted || this.server?.isUp !== false) throw error;
      }
    }
  }

  private async startMissing(stop: AbortSignal): Promise<void> {
    if (this.server?.isUp === false) await this.startServer(this.server);
    stop.throwIfAborted();
    this.server?.keepReachable();
    if (!isUp(this.worker)) await this.startWorker();
    if (!this.state.ready) this.record({ ready: true, error: undefined });
  }

  private async startServer(embeddedServer: EmbeddedServer): Promise<void> {
    // Tasks that were on their way from the dead server are lost, and only a new worker looks for such.
    await endProcess(this.worker?.id, 0);
    const setAside = embeddedServer.checkDatabase();
    if (setAside !== undefined) {
      console.error(setAside);
      this.state = { ...this.state, setAside };
    }
    const { server, embedded } = await embeddedServer.start();
    const watchdog = watchServer(server, embedded.uiPort);
    this.record({ embedded, address: `${loopback}:${embedded.port}`, server: server.id, ready: false });
    await server.untilPrinted(serverBanner);
    watchdog.feed();
  }

  private async startWorker(): Promise<void> {
    const address = this.server ? [this.state.address] : [];
    const argv = [...node, workerEntry, this.home.dir, ...address];
    this.worker = startChild('worker', argv, servicePath(this.home, 'worker.log'), { ipc: true });
    const watchdog = watchWorker(this.worker, (isWorkerSilent) => {
      if (isWorkerSilent !== (this.state.isWorkerSilent ?? false)) this.record({ isWorkerSilent });
    });
    void this.worker.exited.then(() => this.alarm.ring());
    this.record({ worker: this.worker.id, build: installedBuild(), ready: false, isWorkerSilent: undefined });
    await this.worker.untilPrinted(new RegExp(workerBanner));
    watchdog.feed();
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
    await this.server?.stop();
    if (!existsSync(this.home.path('service'))) return;
    // Another host may be waiting to hear this, unless it has given up and written a state of its own.
    if (isDeepStrictEqual(readState(this.home)?.supervisor, this.state.supervisor)) this.record({ stopped: true });
    if (this.holdsLease()) await passLease(this.home, readLease(this.home), undefined);
  }
}
