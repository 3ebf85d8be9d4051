import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { randomSweep, secondsFor, type Workbench } from '../core/workbench.js';

export interface Cluster {
  /** Settings under which a job waits in the queue for as long as the benchmark lasts. */
  backend: { type: string; [setting: string]: unknown };
  /** Prints a line for each queued job. */
  listQueue: [program: string, ...args: string[]];
  submits: RegExp;
}

export const slurm: Cluster = {
  backend: { type: 'slurm', options: ['--begin=now+1day'] },
  listQueue: ['squeue', '--noheader', '--array', '--format=%i'],
  submits: /^sbatch/,
};

export const htcondor: Cluster = {
  backend: { type: 'htcondor', requirements: 'Arch == "none"', elastic: true },
  listQueue: ['condor_q', '-af', 'ProcId'],
  submits: /^condor_submit/,
};

export const kubernetes: Cluster = {
  backend: { type: 'kubernetes', image: 'none', pod: { nodeSelector: { pool: 'none' } }, elastic: true },
  listQueue: ['kubectl', 'get', 'pods', '--no-headers'],
  submits: / create /,
};

const mostMinutes = 20;

/** Queues a sweep's trials all at once, calls `measure` while they wait, and cancels them. */
export async function whileQueued(
  bench: Workbench,
  cluster: Cluster,
  jobs: number,
  measure: (name: string) => Promise<void>,
): Promise<void> {
  const folder = `${cluster.backend.type}-${jobs}`;
  const name = `${folder}-spec`;
  const spec = bench.spec(folder, { ...randomSweep(jobs, jobs, ['true']), backend: cluster.backend });
  await bench.longhaul('run', spec, '--detach');
  try {
    const queueing = await secondsFor(() => until(`${jobs} are queued`, async () => (await queued(cluster)) === jobs));
    console.log(`${cluster.backend.type}, ${jobs} jobs: all queued in ${queueing.toFixed(0)} s`);
    await measure(name);
  } finally {
    const cancelling = await secondsFor(async () => {
      await bench.longhaul('cancel', name);
      // Its events are the cancel and then the end. Asking `status` again and again would slow it.
      await until('the run has ended', () => existsSync(join(bench.dir, folder, 'runs', name, 'events/0002.json')));
    });
    console.log(`  cancelled in ${cancelling.toFixed(0)} s, leaving ${await queued(cluster)} in the queue`);
  }
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const giveUpAt = Date.now() + mostMinutes * 60_000; !(await holds()); await sleep(2000)) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting until ${what}.`);
  }
}

async function queued({ listQueue: [program, ...args] }: Cluster): Promise<number> {
  return (await execa(program, args, { lines: true })).stdout.length;
}
