import type { Workbench } from './workbench.js';

const budgetSeconds = 120;

/** Each update ends a fixed time after the one before, as on a GPU that is not shared. */
const trainer = `
  const [updates, began] = [Number(process.argv[1]), performance.now()];
  for (let done = 1; done <= updates; done++) await new Promise((wake) => setTimeout(wake, began + 50 * done - performance.now()));
  console.log('seconds_per_update=' + (performance.now() - began) / updates / 1000, 'startup_seconds=' + began / 1000);
  console.log('seconds=' + process.uptime(), 'ended=' + Date.now());`;

export async function budgetUse(bench: Workbench): Promise<void> {
  const command = (updates: string): string[] => ['node', '--input-type=module', '--eval', trainer, updates];
  const spec = bench.spec('budget', {
    kind: 'probe-train',
    budget: `${budgetSeconds}s`,
    probe: { command: command('40') },
    train: { command: command('${max_updates}') },
  });
  const { deadline, steps } = await bench.longhaul<{
    deadline: string;
    steps: { metrics: { seconds: number; ended: number } }[];
  }>('run', spec);
  const { seconds = NaN, ended = NaN } = steps[1]?.metrics ?? {};
  const spare = (Date.parse(deadline) - ended) / 1000;
  console.log(
    `Training took ${((100 * seconds) / budgetSeconds).toFixed(1)}% of ${budgetSeconds} s, and ended ${spare.toFixed(1)} s before the deadline`,
  );
}
