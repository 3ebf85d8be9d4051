import type { ProbeTrainActivities } from '../activities/probe-train.js';
import type { RetryPolicy } from '../domain/jobs/policy.js';
import { userMessageOf } from './runtime/activities.js';
import { inFrame, type RunInput } from './runtime/frame.js';
import type { RunStatus } from './runtime/status.js';

/** The largest training run that fits one budget, from exactly the files that were pinned. */
export function probeThenTrain(input?: RunInput): Promise<RunStatus> {
  return inFrame('probe-train', input, async (run, policies: Record<'probe' | 'train', RetryPolicy>) => {
    const { jobs } = run;
    const activities = { ...run.activities, ...run.own<ProbeTrainActivities>(summaries) };
    await activities.verifyDigests();

    run.report('Probing');
    const probe = await jobs.run('probe', policies.probe);
    if (probe.outcome !== 'succeeded') return run.failureOf(probe);
    const flaw = await activities.readMeasurements().then(() => undefined, userMessageOf);
    if (flaw !== undefined) return { state: 'failed', reason: flaw, job: 'probe' };

    // If an outage from here on leaves too little time for this schedule, the launch chooses again.
    await activities.chooseSchedule();
    await activities.verifyDigests();

    run.report('Training');
    const training = await jobs.run('train', policies.train);
    if (training.outcome !== 'succeeded') return run.failureOf(training);

    run.report('Writing the receipt');
    await activities.digestOutputs({ key: 'train' });
    await activities.writeReceipt();
    return { state: 'completed' };
  });
}

const summaries = {
  verifyDigests: 'Check the pinned files',
  readMeasurements: "Check the probe's measurements",
  chooseSchedule: 'Fit the training schedule to the time left',
};
