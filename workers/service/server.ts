import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { UserError } from '../../domain/errors.js';
import type { Home } from '../../store/home.js';
import { startChild, type Child } from './child.js';
import { servicePath, type ServiceState } from './state.js';

export type Embedded = NonNullable<ServiceState['embedded']>;

export const loopback = '127.0.0.1';
export const serverBanner = /^(Temporal )?Server: /m;

const dynamicConfig = {
  'frontend.enableServerVersionCheck': false,
  // Without these three, each step of a workflow waits tens of milliseconds for the server's next poll.
  'history.transferProcessorMaxPollRPS': 1000,
  'history.transferProcessorMaxPollHostRPS': 10_000,
  'system.enableActivityEagerExecution': true,
};

export function startServer(home: Home, { temporal, port, uiPort }: Embedded): Child {
  const argv = [
    [temporal, 'server', 'start-dev', '--disable-config-env', '--disable-config-file', '--log-level', 'error'],
    ['--ip', loopback, '--port', String(port), '--ui-port', String(uiPort)],
    ['--db-filename', servicePath(home, 'temporal.db')],
    // A power cut may then drop the last commits, which costs nothing: the run folders hold the facts.
    ['--sqlite-pragma', 'journal_mode=WAL', '--sqlite-pragma', 'synchronous=NORMAL'],
    ...Object.entries(dynamicConfig).map(([key, value]) => ['--dynamic-config-value', `${key}=${value}`]),
  ];
  return startChild('Temporal server', argv.flat(), servicePath(home, 'server.log'), {
    TEMPORAL_VERSION_CHECK_DISABLED: '1',
  });
}

/** The port that was asked for; or else the preferred one if it is free; or else any. */
export async function choosePort(preferred: number | undefined, asked?: number): Promise<number> {
  const free = await tryPort(asked ?? preferred ?? 0);
  if (free !== undefined) return free;
  if (asked !== undefined)
    throw new UserError(`Port ${asked} is in use. Choose another, or leave it to Longhaul to find a free one.`);
  return choosePort(undefined, 0);
}

async function tryPort(port: number): Promise<number | undefined> {
  const listener = createServer().listen(port, loopback);
  try {
    await once(listener, 'listening');
  } catch {
    return undefined;
  }
  const { port: free } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return free;
}
