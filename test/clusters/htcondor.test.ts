import { expect, test } from '@jest/globals';
import { backendContract } from './contract/backend.js';
import { schedulerContract } from './contract/scheduler.js';
import { useClusterLab } from './support/cluster-lab.js';
import { htcondor } from './support/clusters.js';

const lab = useClusterLab(htcondor);

backendContract(lab);
schedulerContract(lab);

test.each([
  [
    { options: { output: '/no/such/folder/out', stream_output: true } },
    /held by HTCondor: .*standard output.* Mend that/,
  ],
  [{ requirements: 'TARGET.Arch == "VAX"' }, /No machine in the HTCondor pool has \(Arch == "VAX"\)/],
  [{ requirements: 'Arch ==' }, /Parse error.* Correct backend.requirements/],
])('%j fails with HTCondor’s reason and a remedy', async (backend, reason) => {
  const project = lab.project({ kind: 'job', command: ['true'], backend });
  expect(await lab.finish(project)).toMatchObject({ state: 'failed', reason: expect.stringMatching(reason) });
  expect(await lab.leftOf(project)).toEqual([]);
});

test("a job has the shell's variables and HTCondor's GPU, and the queue shows no secret", async () => {
  const work = 'echo "$TOKEN $CUDA_VISIBLE_DEVICES"';
  const project = lab.project((ledger) => ({
    kind: 'job',
    resources: { gpus: 1 },
    command: ledger.command('job', { work, gated: true }),
  }));
  await lab.start(project, { env: { TOKEN: 'hunter2', CUDA_VISIBLE_DEVICES: 'login' } });
  await project.ledger.untilStarted(1);
  expect(await lab.asUser('condor_q', ['-long'])).not.toContain('hunter2');
  project.ledger.open();
  await lab.wait(project);
  expect(project.read('jobs/job/attempt-1.log')).toMatch(/^hunter2 (GPU-)?\d\n$/);
});
