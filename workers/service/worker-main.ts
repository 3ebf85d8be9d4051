import { explainFault } from '../../store/faults.js';
import { Home } from '../../store/home.js';
import { configuredTarget, embeddedTarget } from '../connection.js';
import { runWorker } from '../worker.js';
import { keepSupervised } from './revive.js';
import { workerBanner } from './supervisor.js';

const [home, embeddedAddress] = process.argv.slice(2);
// A log on a full disk must not end the worker.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

// Without a channel, the supervisor is one that pings nobody.
if (process.send) void keepSupervised(new Home(home));

try {
  const target =
    (embeddedAddress === undefined ? configuredTarget() : undefined) ?? embeddedTarget(embeddedAddress ?? '');
  await runWorker({
    home: new Home(home),
    target,
    onReady: () => console.log(workerBanner),
  });
  process.exit(0);
} catch (error) {
  console.error(`longhaul: ${explainFault(error)}`);
  process.exit(1);
}
