import { explainFault } from '../../store/faults.js';
import { Home } from '../../store/home.js';
import { Supervisor, type ServiceOptions } from './supervisor.js';

const [home, options = '{}'] = process.argv.slice(2);
const stop = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop.abort());
process.on('SIGHUP', () => undefined);
// A log on a full disk must not end the supervisor.
process.stderr.on('error', () => undefined);

try {
  await new Supervisor(new Home(home), JSON.parse(options) as ServiceOptions).run(stop.signal);
  process.exit(0);
} catch (error) {
  console.error(`longhaul: ${explainFault(error)}`);
  process.exit(1);
}
