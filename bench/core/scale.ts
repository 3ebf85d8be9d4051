import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { withClient } from '../../workers/client.js';
import { embeddedTarget } from '../../workers/connection.js';
import { echo } from './throughput.js';
import { medianOf, randomSweep, secondsFor, type Service, type Workbench } from './workbench.js';

const slots = 64;

export async function scale(bench: Workbench): Promise<void> {
  for (const trials of [2000, 20_000]) await measureSweep(bench, trials);
}

export function hugeSweep(bench: Workbench): Promise<void> {
  return measureSweep(bench, 100_000);
}

/** Each sweep has a fresh worker, so that its peak memory is its own. */
async function measureSweep(bench: Workbench, trials: number): Promise<void> {
  const name = `scale-${trials}-spec`;
  await bench.longhaul('down');
  const { workerPid, address } = await bench.longhaul<Service>('up');
  const seconds = await secondsFor(() =>
    bench.longhaul('run', bench.spec(`scale-${trials}`, randomSweep(trials, slots, echo))),
  );
  const peakKilobytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${workerPid}/status`, 'utf8'))?.[1]);
  const { dir, counts } = await bench.longhaul<{ dir: string; counts: { completed: number } }>('status', name);
  const status = await medianOf(3, () => secondsFor(() => bench.longhaul('status', name)));
  const files = globSync('**', { cwd: dir, dot: true }).length;
  const figures = [
    `${((1000 * seconds) / trials).toFixed(1)} ms and ${(files / trials).toFixed(1)} files each`,
    `worker's peak ${(peakKilobytes / 1024).toFixed(0)} MB`,
    `longest history ${await longestHistory(address, name)} events`,
    `status ${status.toFixed(2)} s`,
  ];
  console.log(`${counts.completed} of ${trials} trials completed: ${figures.join(', ')}`);
}

function longestHistory(address: string, name: string): Promise<number> {
  return withClient(embeddedTarget(address), async (client) => {
    let longest = 0;
    for await (const { historyLength } of client.workflow.list({ query: `WorkflowId = '${name}'` }))
      longest = Math.max(longest, historyLength);
    return longest;
  });
}
