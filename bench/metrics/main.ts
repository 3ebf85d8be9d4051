import { Workbench } from '../core/workbench.js';
import { hookCost } from './hook.js';
import { instantTrials } from './instant-trials.js';
import { longLogs, oddLines } from './long-logs.js';

const benchmarks = { hook: hookCost, lines: oddLines, logs: longLogs, trials: instantTrials };
const asked = process.argv.slice(2);

for (const [name, measure] of Object.entries(benchmarks)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  const bench = new Workbench();
  try {
    await measure(bench);
  } finally {
    await bench.close();
  }
}
