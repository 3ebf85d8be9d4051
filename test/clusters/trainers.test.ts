import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { gridOf, useLab } from '../support/lab.js';
import { useGatedLimits } from '../support/time-limits.js';
import { onLoopback, resumed, torchrun, train } from '../support/trainers.js';
import { until } from '../support/until.js';
import { useClusterLab } from './support/cluster-lab.js';
import { slurm } from './support/clusters.js';
import { counter, stepsLogged, upTo } from './support/counter.js';

const SLURM_CONF = process.env.LAB_TRAINERS_SLURM_CONF;
const lab = useClusterLab(slurm(SLURM_CONF));

test("a sweep runs a user's batch script with its #SBATCH lines, and the spec's own keys win", async () => {
  const script = `#!/bin/bash
#SBATCH -J mine -p short
#SBATCH --cpus-per-task 3 --mem=2G --gres=gpu:a100:1 --time=5
cd "$SLURM_SUBMIT_DIR"
echo "got $SLURM_JOB_PARTITION $SLURM_CPUS_PER_TASK $SLURM_MEM_PER_NODE $SLURM_GPUS_ON_NODE"
echo "loss=\${1#--n=}"`;
  const project = lab.project(
    { ...gridOf(2), sbatch: 'train.sbatch', resources: { memory: '1G' } },
    { 'train.sbatch': script },
  );
  expect(await lab.finish(project)).toMatchObject({ counts: { completed: 2 }, best: { value: 1 } });
  expect(project.read('jobs/trial-0002/attempt-1.log')).toBe('got short 3 1024 1\nloss=2\n');
});

test("a pre-emption's grace time opens with the job's warning", async () => {
  const partition = (name, ...settings) =>
    execa('scontrol', ['create', `partitionname=${name}`, 'nodes=node1', ...settings], { env: { SLURM_CONF } });
  await partition('patient', 'gracetime=600');
  const project = await lab.start(
    lab.project({ kind: 'job', command: counter(20), backend: { partition: 'patient' }, resumable: true }),
  );
  const steps = () => lab.asUser('squeue', ['--steps', '-h', '-p', 'patient', '-o', '%j']);
  await until(
    'it has counted',
    async () => project.read('jobs/job/out/waiting') !== undefined && (await steps()).includes('longhaul'),
  );
  await lab.cluster.preempt(lab);
  expect(await lab.wait(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 2 }] });
  expect(await stepsLogged(lab, project)).toEqual(upTo(20));
});

test('in a container, a job sees its folders, its variables and the hook, and gets its warning', async () => {
  const command = `
    [ ! -e /etc/debian_version ] || exit 9
    trap 'echo saved >"$LONGHAUL_OUT/model"; exit 0' USR1
    : >"$LONGHAUL_OUT/ready"
    until [ -e "$LONGHAUL_OUT/model" ]; do sleep 0.1; done
    [ -e "$PYTHONPATH/sitecustomize.py" ] && [ "$TEXT" = '$(id) "a"' ] && echo "loss=$(cat here.txt /there/a.txt)"`;
  // A packed image would need /dev/fuse.
  const container = { image: 'box', binds: ['other:/there'], options: ['--containall'] };
  const project = lab.project(
    { kind: 'job', command: ['sh', 'train.sh'], container, env: { TEXT: '$(id) "a"' }, resumable: true },
    { 'train.sh': command, 'here.txt': '4', 'other/a.txt': '2' },
  );
  const [image, env] = [join(project.dir, 'image'), { PATH: `${process.env.APPTAINER_BIN}:${lab.env.PATH}` }];
  mkdirSync(join(image, 'bin'), { recursive: true });
  copyFileSync(process.env.LAB_BUSYBOX, join(image, 'bin/busybox'));
  for (const tool of ['sh', 'cat', 'sleep']) symlinkSync('busybox', join(image, 'bin', tool));
  await lab.asUser(join(process.env.APPTAINER_BIN, 'apptainer'), ['build', '--sandbox', 'box', 'image'], {
    cwd: project.dir,
    env: { ...lab.env, ...env },
  });

  await lab.start(project, { env });
  await until(
    'it is ready',
    () => project.read('jobs/job/out/ready') !== undefined || project.read('jobs/job/attempt-1.exit'),
  );
  await lab
    .asUser('scancel', [
      '--batch',
      '--signal=USR1',
      /scheduler_id=(.*)/.exec(project.read('jobs/job/attempt-1.claim'))[1],
    ])
    .catch(() => undefined);
  const status = await lab.wait(project);
  expect([status, project.read('jobs/job/attempt-1.log')]).toMatchObject([
    { state: 'completed', steps: [{ attempts: 2, metrics: { loss: 42 } }] },
    expect.any(String),
  ]);
});

describe('with the real libraries', () => {
  // The libraries lie in a home that only root can enter, and Slurm runs root's jobs.
  const lab = useLab({
    ...onLoopback,
    SLURM_CONF,
    PATH: useGatedLimits().PATH.replace(':', `:${process.env.TORCH_BIN}:`),
    WARN_AT: '3',
  });
  const backend = { type: 'slurm', poll: '500ms' };

  test.each([
    ['srun python lit.py', {}],
    [`srun ${torchrun} by_hand.py`, { SIGNAL: 'USR1' }],
  ])('a batch script that runs %s goes on in its next allocation', async (line, env) => {
    const script = `#!/bin/bash\n#SBATCH --time=60 --ntasks-per-node=1\n#SBATCH -c 2\n${line}\n`;
    expect(await train(lab, { sbatch: 'train.sbatch', backend, env }, { 'train.sbatch': script })).toEqual(resumed);
  });

  test('on two nodes, Lightning starts its own process for each device, and all go on', async () => {
    const settings = { command: 'python lit.py 2', backend, resources: { nodes: 2, time: '1h' } };
    expect(await train(lab, { ...settings, env: { MASTER_ADDR: '127.0.0.1' } })).toEqual(resumed);
  });
});
