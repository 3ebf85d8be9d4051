import { useLab } from '../support/lab.js';
import { useGatedLimits } from '../support/time-limits.js';
import { finished, onLoopback, resumed, torchrun, train as trainIn, trainerScripts } from '../support/trainers.js';

const lab = useLab({ ...useGatedLimits(), ...onLoopback });
const train = (command, WARN_AT, settings = {}) =>
  trainIn(lab, { command, resources: { time: '1h' }, ...settings, env: { WARN_AT, ...settings.env } });

test.each([
  [`${torchrun} by_hand.py`, 'TERM'],
  ['accelerate launch --cpu --num_processes=1 by_hand.py', 'USR1'],
])('under %s, the script alone gets %s, and its DataLoader workers last through the save', async (command, signal) => {
  expect(await train(command, 3, { resumable: { signal }, env: { SIGNAL: signal } })).toEqual(resumed);
});

test.each([
  ['python lit.py', { env: { SLURM_NTASKS: 1, SLURM_JOB_NAME: 'job' } }],
  ['python lit.py 2', { resumable: { signal: 'TERM' } }],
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

test('a failure after the training costs only the last attempt, whatever time is in the arguments', async () => {
  const command = ['sh', '-c', 'python lit.py 1 $(date +%s%N) && [ $LONGHAUL_ATTEMPT = 3 ]'];
  const steps = `${resumed.steps} 3:4 3:5 3:6 3:7 3:8`;
  expect(await train(command, 3, { retries: 1 })).toEqual({ attempts: 3, steps });
});

test("a trial never loads the hpc_ckpt that lies in Lightning's root", async () => {
  const { spec } = lab.project(
    {
      method: 'grid',
      metric: { name: 'loss' },
      parameters: {},
      command: 'python lit.py',
      env: { ROOT: 'root', SLURM_NTASKS: 1 },
    },
    { ...trainerScripts, 'root/hpc_ckpt_1.ckpt': 'not a checkpoint' },
  );
  expect(await lab.json('run', spec)).toMatchObject({ state: 'completed' });
});
