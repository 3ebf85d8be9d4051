import { benchCoverage, benchGate, benchPairing } from './accuracy.js';
import { benchReading } from './reading.js';
import { benchInverse, benchRefit } from './refit.js';

// Reading comes first, because it reports the whole process's peak memory.
const benchmarks = new Map<string, (size?: number) => void | Promise<void>>([
  ['reading', benchReading],
  ['refit', benchRefit],
  ['inverse', benchInverse],
  ['coverage', benchCoverage],
  ['gate', benchGate],
  ['pairing', benchPairing],
]);

const [chosen, size] = process.argv.slice(2);
if (chosen !== undefined && !benchmarks.has(chosen)) {
  console.error(`Usage: npm run bench:ratings -- [${[...benchmarks.keys()].join(' | ')}] [SIZE]`);
  process.exitCode = 2;
}
for (const [name, run] of benchmarks) {
  if (chosen !== undefined && chosen !== name) continue;
  console.log(`# ${name}`);
  await run(size === undefined ? undefined : Number(size));
}
