import { inFrame } from '../../workflows/runtime/frame.js';

/** probeThenTrain with its first two activities swapped. */
export function probeThenTrain(input) {
  return inFrame('probe-train', input, async (run, policies) => {
    await run.jobs.run('probe', policies.probe);
    await run.own({ verifyDigests: '' }).verifyDigests();
    return { state: 'completed' };
  });
}
