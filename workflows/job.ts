import { conduct, type RunInput } from './conduct.js';
import type { RunStatus } from './status.js';

/** One durable command. Its pinned files are checked as it is launched. */
export function job(input?: RunInput): Promise<RunStatus> {
  return conduct('job', input, async (run, { policy }) => {
    run.report('Running the job');
    const ending = await run.jobs.run('job', policy);
    if (ending.outcome !== 'succeeded') return run.undoneBy(ending);

    run.report('Writing the receipt');
    await run.steps.writeReceipt();
    return { state: 'completed' };
  });
}
