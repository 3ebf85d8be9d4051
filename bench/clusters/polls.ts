import type { Workbench } from '../core/workbench.js';
import type { CallLog } from './call-log.js';
import { until, whileQueued, type Cluster } from './queued-sweep.js';

const [jobs, pollsWatched] = [1000, 6];

/** How many of the scheduler's commands a poll runs. */
export async function callsPerPoll(bench: Workbench, log: CallLog, cluster: Cluster): Promise<void> {
  const began = Date.now();
  await whileQueued(bench, cluster, jobs, async () => {
    const submissions = log.since(began).filter(({ command }) => cluster.submits.test(command));
    const queuedAt = Date.now();
    // The first and the last may be seen only in part.
    await until('it has polled', () => log.pollsSince(queuedAt).length >= pollsWatched + 2);
    const polls = log.pollsSince(queuedAt).slice(1, -1);
    const gaps = polls.slice(1).map(([call], index) => (call?.beganAt ?? 0) - (polls[index]?.at(-1)?.endedAt ?? 0));
    console.log(`  submissions: ${submissions.length}`);
    console.log(`  calls in each poll: ${polls.map(({ length }) => length).join(', ')} (target: at most 2)`);
    console.log(`  seconds between polls: ${gaps.map((ms) => (ms / 1000).toFixed(0)).join(', ')}`);
  });
}
