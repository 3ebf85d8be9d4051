import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { reportCost, reportWidth } from './cost.js';
import { reportCurves } from './curves/index.js';
import { reportHeldOut, reportParallel, reportQuality } from './quality.js';
import { reportStopping } from './stopping.js';

const { values, positionals } = parseArgs({
  options: {
    seeds: { type: 'string', default: '20' },
    tasks: { type: 'string' },
    json: { type: 'boolean', default: false },
  },
  allowPositionals: true,
});
const { tasks, json } = values;
const seeds = Number(values.seeds);

const parts = new Map<string, (seeds: number) => void | Promise<void>>([
  ['quality', reportQuality],
  ['parallel', reportParallel],
  ['held-out', reportHeldOut],
  ['cost', reportCost],
  ['width', reportWidth],
  ['stopping', reportStopping],
]);
// npm runs a script in the package's folder, and says in INIT_CWD where the user was.
if (tasks) parts.set('curves', () => reportCurves({ folder: resolve(process.env.INIT_CWD ?? '', tasks), seeds, json }));

if (!Number.isInteger(seeds) || seeds < 1 || !positionals.every((name) => parts.has(name))) {
  console.error('Usage: npm run bench:search -- [quality|parallel|held-out|cost|width|stopping]... [--seeds N]');
  console.error('       npm run bench:search -- curves --tasks DIR [--seeds N] [--json]');
  process.exit(2);
}

console.log(`${seeds} seeds, Node.js ${process.version}, ${cpus()[0]?.model ?? 'unknown processor'}`);
for (const [name, report] of parts) {
  if (positionals.length === 0 || positionals.includes(name)) await report(seeds);
}
