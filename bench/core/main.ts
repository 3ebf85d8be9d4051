import { budgetUse } from './budget.js';
import { digestSpeed } from './digests.js';
import { latency, takeOver } from './latency.js';
import { hugeSweep, scale } from './scale.js';
import { slotUse, throughput } from './throughput.js';
import { waitingCost } from './waiting.js';
import { Workbench } from './workbench.js';

const benchmarks = {
  latency,
  'take-over': takeOver,
  throughput,
  slots: slotUse,
  digests: digestSpeed,
  budget: budgetUse,
  waiting: waitingCost,
  scale,
  huge: hugeSweep,
};
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in benchmarks));
if (unknown !== undefined)
  throw new Error(`There is no benchmark ${unknown}. Choose from: ${Object.keys(benchmarks).join(', ')}.`);

const bench = new Workbench();
try {
  await bench.longhaul('up');
  for (const [name, measure] of Object.entries(benchmarks))
    if (asked.length === 0 || asked.includes(name)) await measure(bench);
} finally {
  await bench.close();
}
