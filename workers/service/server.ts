import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../store/home.js';
import { endProcess, isUp, startChild, type Child } from './child.js';
import { damageInLog, databasePath, findDamage, replaceDamaged } from './database.js';
import { choosePort, loopback } from './ports.js';
import { checkOpenServer, obstacleToPrivacy, refusalToOpen } from './private/access.js';
import { Gate } from './private/gate.js';
import { inNewNetwork } from './private/namespace.js';
import { servicePath, type Embedded } from './state.js';
import { userForTemporal } from './temporal-program.js';

export const serverBanner = /^(Temporal )?Server: /m;

const lookEveryMs = 1000;
const hostCheckEveryMs = 10_000;

const dynamicConfig = {
  'frontend.enableServerVersionCheck': false,
  // Each retry of a workflow task gets longer, which a slow replay needs. By default that goes on to ten minutes.
  'history.workflowTaskRetryMaxInterval': '"60s"',
  // Without these three, each activity waits tens of milliseconds for the server's next poll.
  'history.transferProcessorMaxPollRPS': 1000,
  'history.transferProcessorMaxPollHostRPS': 10_000,
  'system.enableActivityEagerExecution': true,
};

export interface ServerOptions {
  temporal: string;
  /** The port that the user asked for. */
  port?: number;
  /** The ports to try first. */
  preferred?: Pick<Embedded, 'port' | 'uiPort'>;
}

/** Temporal's development server: behind a gate where the host allows that, or else open on a one-user host. */
export class EmbeddedServer {
  private settings?: Embedded;
  private gate?: Gate;
  private server?: Child;
  private relay?: Child;
  /** What the last server said of its database. */
  private damage?: string;

  constructor(
    private readonly home: Home,
    private readonly options: ServerOptions,
    private readonly onExit: () => void,
  ) {}

  get isUp(): boolean {
    return isUp(this.server);
  }

  /** Sets the database aside if it is damaged, and says so. No server may be running. */
  checkDatabase(): string | undefined {
    const damage = this.damage ?? damageInLog(this.server?.readOn() ?? '') ?? findDamage(this.home);
    const news = damage && replaceDamaged(this.home, damage);
    this.damage = undefined;
    return news;
  }

  async start(): Promise<{ server: Child; embedded: Embedded }> {
    await endProcess(this.relay?.id, 0);
    const embedded = (this.settings = (this.gate && this.settings) ?? (await this.takePorts()));
    const argv = this.gate ? inNewNetwork(this.command(embedded)) : this.command(embedded);
    const env = { TEMPORAL_VERSION_CHECK_DISABLED: '1', ...userForTemporal() };
    this.server = startChild('Temporal server', argv, servicePath(this.home, 'server.log'), { env });
    void this.server.exited.then(this.onExit);
    void this.watch(this.server, embedded);
    return { server: this.server, embedded };
  }

  /** Sees that the gate leads to the server, once that is serving. */
  keepReachable(): void {
    if (!this.gate || !this.server || !this.settings || isUp(this.relay)) return;
    this.relay = this.gate.leadTo(this.server, this.settings.uiPort, servicePath(this.home, 'server.log'));
    void this.relay.exited.then(this.onExit);
  }

  async stop(): Promise<void> {
    await Promise.all([endProcess(this.server?.id, 1000), endProcess(this.relay?.id, 0)]);
  }

  /** Ends a server that has met damage, which it would outlive, or that is open on a host where others have appeared. */
  private async watch(server: Child, { openBecause }: Embedded): Promise<void> {
    for (let ms = lookEveryMs; await sleep(lookEveryMs).then(() => isUp(server)); ms += lookEveryMs) {
      try {
        this.damage ??= damageInLog(server.readOn());
        const isExposed = ms % hostCheckEveryMs === 0 && refusalToOpen(openBecause) !== undefined;
        if (this.damage !== undefined || isExposed) await endProcess(server.id, 0);
      } catch {
        // A log that cannot be read says nothing of the database.
      }
    }
  }

  private async takePorts(): Promise<Embedded> {
    const { temporal, port: asked } = this.options;
    const before = this.settings ?? this.options.preferred;
    const openBecause = await obstacleToPrivacy();
    checkOpenServer(openBecause);
    const gate = openBecause === undefined ? new Gate() : undefined;
    const take = gate?.open.bind(gate) ?? choosePort;
    const ports = { port: await take(before?.port, asked), uiPort: await take(before?.uiPort) };
    this.gate = gate;
    return { temporal, ...ports, openBecause };
  }

  private command({ temporal, port, uiPort }: Embedded): string[] {
    return [
      [temporal, 'server', 'start-dev', '--disable-config-env', '--disable-config-file', '--log-level', 'error'],
      ['--ip', loopback, '--port', String(port), '--ui-port', String(uiPort)],
      ['--db-filename', databasePath(this.home)],
      // A power cut may then drop the last commits, which costs nothing: the run folders hold the facts.
      ['--sqlite-pragma', 'journal_mode=WAL', '--sqlite-pragma', 'synchronous=NORMAL'],
      ...Object.entries(dynamicConfig).map(([key, value]) => ['--dynamic-config-value', `${key}=${value}`]),
    ].flat();
  }
}
