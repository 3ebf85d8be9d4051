import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuSeconds } from '../core/waiting.js';
import { secondsFor, type Service, type Workbench } from '../core/workbench.js';
import type { CallLog } from './call-log.js';
import { slurm, whileQueued } from './queued-sweep.js';

const jobs = 10_000;
/** Long enough for polls to reach their slowest. */
const settlingSeconds = 60;
const measuredSeconds = 120;

/** What the service costs while a large sweep waits in Slurm's queue. */
export async function idleCost(bench: Workbench, log: CallLog): Promise<void> {
  const { workerPid, serverPid } = await bench.longhaul<Service>('up');
  const pids = { worker: workerPid, server: serverPid };
  await whileQueued(bench, slurm, jobs, async (name) => {
    await sleep(settlingSeconds * 1000);
    const began = Date.now();
    const before = Object.values(pids).map(cpuSeconds);
    const seconds = await secondsFor(() => sleep(measuredSeconds * 1000));
    const shares = Object.values(pids).map((pid, index) => (100 * (cpuSeconds(pid) - (before[index] ?? 0))) / seconds);

    for (const [index, [part, pid]] of Object.entries(pids).entries())
      console.log(`  ${part}: ${shares[index]?.toFixed(1)}% of a core, ${residentMegabytes(pid).toFixed(0)} MB`);
    console.log(`  together: ${shares.reduce((a, b) => a + b).toFixed(1)}% of a core (target: under 10%)`);
    console.log(`  scheduler calls in those ${measuredSeconds} s: ${log.since(began).length}`);
    console.log(`  status answers in ${(await secondsFor(() => bench.longhaul('status', name))).toFixed(1)} s`);
  });
}

function residentMegabytes(pid: number): number {
  return Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
