import type { Home } from '../../store/home.js';
import { startChild, type Child } from './child.js';
import { loopback } from './ports.js';
import { inNewNetwork } from './private/namespace.js';
import { servicePath, type Embedded } from './state.js';

export const serverBanner = /^(Temporal )?Server: /m;

const dynamicConfig = {
  'frontend.enableServerVersionCheck': false,
  // Without these three, each step of a workflow waits tens of milliseconds for the server's next poll.
  'history.transferProcessorMaxPollRPS': 1000,
  'history.transferProcessorMaxPollHostRPS': 10_000,
  'system.enableActivityEagerExecution': true,
};

export function startServer(home: Home, { temporal, port, uiPort, openBecause }: Embedded): Child {
  const argv = [
    [temporal, 'server', 'start-dev', '--disable-config-env', '--disable-config-file', '--log-level', 'error'],
    ['--ip', loopback, '--port', String(port), '--ui-port', String(uiPort)],
    ['--db-filename', servicePath(home, 'temporal.db')],
    // A power cut may then drop the last commits, which costs nothing: the run folders hold the facts.
    ['--sqlite-pragma', 'journal_mode=WAL', '--sqlite-pragma', 'synchronous=NORMAL'],
    ...Object.entries(dynamicConfig).map(([key, value]) => ['--dynamic-config-value', `${key}=${value}`]),
  ].flat();
  return startChild('Temporal server', openBecause ? argv : inNewNetwork(argv), servicePath(home, 'server.log'), {
    env: { TEMPORAL_VERSION_CHECK_DISABLED: '1' },
  });
}
