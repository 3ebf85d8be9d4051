import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { reportCost } from './cost.js';
import { reportHeldOut, reportParallel, reportQuality } from './quality.js';
import { reportStopping } from './stopping.js';

const parts = new Map<string, (seeds: number) => void | Promise<void>>([
  ['quality', reportQuality],
  ['parallel', reportParallel],
  ['held-out', reportHeldOut],
  ['cost', reportCost],
  ['stopping', reportStopping],
]);

const { values, positionals } = parseArgs({
  options: { seeds: { type: 'string', default: '20' } },
  allowPositionals: true,
});
const seeds = Number(values.seeds);
if (!Number.isInteger(seeds) || seeds < 1 || !positionals.every((name) => parts.has(name))) {
  console.error(`Usage: npm run bench:search -- [${[...parts.keys()].join('|')}]... [--seeds N]`);
  process.exit(2);
}

console.log(`${seeds} seeds, Node.js ${process.version}, ${cpus()[0]?.model ?? 'unknown processor'}`);
for (const [name, report] of parts) {
  if (positionals.length === 0 || positionals.includes(name)) await report(seeds);
}
