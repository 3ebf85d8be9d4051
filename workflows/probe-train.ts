import { conduct, type RunInput } from './conduct.js';
import type { RunStatus } from './status.js';
import { userMessageOf } from './steps.js';

/** The largest training run that fits one budget, from exactly the files that were pinned. */
export function probeThenTrain(input?: RunInput): Promise<RunStatus> {
  return conduct('probe-train', input, async (run, policies) => {
    const { steps, jobs } = run;
    await steps.verifyDigests();

    run.report('Probing');
    const probe = await jobs.run('probe', policies.probe);
    if (probe.outcome !== 'succeeded') return run.undoneBy(probe);
    const flaw = await steps.readMeasurements().then(() => undefined, userMessageOf);
    if (flaw !== undefined) return { state: 'failed', reason: flaw, job: 'probe' };

    // If an outage from here on leaves too little time for this schedule, the launch chooses again.
    await steps.chooseSchedule();
    await steps.verifyDigests();

    run.report('Training');
    const training = await jobs.run('train', policies.train);
    if (training.outcome !== 'succeeded') return run.undoneBy(training);

    run.report('Writing the receipt');
    await steps.digestOutputs({ key: 'train' });
    await steps.writeReceipt();
    return { state: 'completed' };
  });
}
