import { Workbench } from '../core/workbench.js';
import { CallLog } from './call-log.js';
import { idleCost } from './idle.js';
import { callsPerPoll } from './polls.js';
import { htcondor, kubernetes, slurm } from './queued-sweep.js';

const benchmarks: Record<string, (bench: Workbench, log: CallLog) => Promise<void>> = {
  slurm: (bench, log) => callsPerPoll(bench, log, slurm),
  htcondor: (bench, log) => callsPerPoll(bench, log, htcondor),
  kubernetes: (bench, log) => callsPerPoll(bench, log, kubernetes),
  idle: idleCost,
};
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in benchmarks));
if (unknown !== undefined)
  throw new Error(`There is no benchmark ${unknown}. Choose from: ${Object.keys(benchmarks).join(', ')}.`);

const bench = new Workbench();
const log = new CallLog(bench.dir);
Object.assign(bench.env, { PATH: log.path });
// The service would otherwise outlive the clusters.
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void bench.close().finally(() => process.exit(130)));
try {
  for (const [name, measure] of Object.entries(benchmarks))
    if (asked.length === 0 || asked.includes(name)) await measure(bench, log);
} finally {
  await bench.close();
}
