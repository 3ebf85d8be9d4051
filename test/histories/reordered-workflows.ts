import { conduct } from '../../workflows/conduct.js';

/** probeThenTrain with its first two steps swapped. */
export function probeThenTrain(input) {
  return conduct('probe-train', input, async (run, policies) => {
    await run.jobs.run('probe', policies.probe);
    await run.steps.verifyDigests();
    return { state: 'completed' };
  });
}
