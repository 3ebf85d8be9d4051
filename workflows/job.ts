import type { RetryPolicy } from '../domain/jobs/policy.js';
import { inFrame, type RunInput } from './runtime/frame.js';
import type { RunStatus } from './runtime/status.js';

/** One durable command. Its pinned files are checked as it is launched. */
export function job(input?: RunInput): Promise<RunStatus> {
  return inFrame('job', input, async (run, { policy }: { policy: RetryPolicy }) => {
    run.report('Running the job');
    const ending = await run.jobs.run('job', policy);
    if (ending.outcome !== 'succeeded') return run.failureOf(ending);

    run.report('Writing the receipt');
    await run.activities.writeReceipt();
    return { state: 'completed' };
  });
}
