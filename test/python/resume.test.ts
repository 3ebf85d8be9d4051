import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, useLab } from '../support/lab.js';
import { useGatedLimits } from '../support/time-limits.js';

const lab = useLab({ ...useGatedLimits(), GLOO_SOCKET_IFNAME: 'lo', MASTER_ADDR: '127.0.0.1' });
const scripts = Object.fromEntries(
  ['warn.py', 'by_hand.py', 'lit.py', 'hugging.py'].map((name) => [
    name,
    readFileSync(join(root, 'test/python/resumable', name)),
  ]),
);

/** The script reaches its wall limit in the step `warnAt`, of eight. */
async function train(command, warnAt, settings = {}) {
  const project = lab.project(
    {
      kind: 'job',
      command,
      resources: { time: '1h' },
      resumable: true,
      ...settings,
      env: { WARN_AT: warnAt, ...settings.env },
    },
    scripts,
  );
  const { state, reason, steps } = await lab.json('run', project.spec);
  expect([state, reason, state === 'completed' || project.read('jobs/job/attempt-1.log')]).toEqual([
    'completed',
    undefined,
    true,
  ]);
  expect(existsSync(join(project.runDir, 'jobs/job/out/.resume'))).toBe(false);
  return { attempts: steps[0].attempts, steps: project.read('jobs/job/out/steps').trim().replaceAll('\n', ' ') };
}

const resumed = { attempts: 2, steps: '1:1 1:2 1:3 2:4 2:5 2:6 2:7 2:8' };
const finished = { attempts: 1, steps: '1:1 1:2 1:3 1:4 1:5 1:6 1:7 1:8' };
const torchrun = 'torchrun --nproc-per-node=2 --rdzv-backend=c10d --rdzv-endpoint=127.0.0.1:0 --local-addr=127.0.0.1';

test.each([
  [`${torchrun} by_hand.py`, 'USR1'],
  [`${torchrun} by_hand.py`, 'TERM'],
  ['accelerate launch --cpu --num_processes=1 by_hand.py', 'USR1'],
])('under %s, the script alone gets %s, and its DataLoader workers last through the save', async (command, signal) => {
  expect(await train(command, 3, { resumable: { signal }, env: { SIGNAL: signal } })).toEqual(resumed);
});

test.each([
  ['python lit.py', { env: { SLURM_NTASKS: 1, SLURM_JOB_NAME: 'job' } }],
  ['python lit.py 2', { resumable: { signal: 'TERM' } }],
  ['python hugging.py', {}],
  [`${torchrun} hugging.py`, {}],
])('%s goes on where it was warned, though it has no code for that', async (command, settings) => {
  expect(await train(command, 3, settings)).toEqual(resumed);
});

test.each(['python lit.py', 'python hugging.py'])(
  '%s is finished if it is warned in its last step',
  async (command) => {
    expect(await train(command, 8)).toEqual(finished);
  },
);

test('with a handler of its own, a trainer that reaches its last step is finished, and one that returns early is not', async () => {
  expect(await train('python lit.py', 3, { env: { OWN: 'ignore' } })).toEqual(finished);
  expect(await train('python lit.py', 3, { env: { OWN: 'stop' } })).toEqual(resumed);
});

test("a trial never loads the hpc_ckpt that lies in Lightning's root", async () => {
  const { spec } = lab.project(
    {
      method: 'grid',
      metric: { name: 'loss' },
      parameters: {},
      command: 'python lit.py',
      env: { ROOT: 'shared', SLURM_NTASKS: 1 },
    },
    { ...scripts, 'shared/hpc_ckpt_1.ckpt': 'not a checkpoint' },
  );
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed' });
});
