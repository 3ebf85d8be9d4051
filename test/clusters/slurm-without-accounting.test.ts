import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { until } from '../support/until.js';
import { useClusterLab } from './support/cluster-lab.js';
import { slurm } from './support/clusters.js';
import { counter, firstAttempt, stepsLogged, upTo } from './support/counter.js';

const lab = useClusterLab(slurm());

test("a counter that needs three allocations finishes with no step lost, on Slurm's own warning", async () => {
  const backend = { options: ['--time=1'], poll: '1s' };
  const project = lab.project({ kind: 'job', command: counter(30), backend, resumable: { before: '15s' } });
  expect(await lab.finish(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 3 }] });
  expect(await stepsLogged(lab, project)).toEqual(upTo(30));
  expect(project.record('jobs/job/attempt-2.json')).toMatchObject({ outcome: 'interrupted', cause: 'wall-limit' });
}, 300_000);

test('a job on two nodes has one claim, a rank on each node, and a warning for each rank', async () => {
  const script = `
    trap 'echo "saved $NODE_RANK"; exit 0' TERM
    echo "rank $LONGHAUL_ATTEMPT $NODE_RANK/$NNODES $SLURMD_NODENAME $MASTER_ADDR:$MASTER_PORT $FROM_SETUP"
    [ $LONGHAUL_ATTEMPT = 1 ] || exit 0
    while :; do sleep 0.1 & wait; done`;
  const project = lab.project({
    kind: 'job',
    command: ['sh', '-c', script],
    setup: 'export FROM_SETUP=yes',
    resources: { nodes: 2, cpus: 2, time: '1m' },
    resumable: { signal: 'TERM', before: '45s' },
  });
  expect(await lab.finish(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 2 }] });

  const lines = project
    .read('jobs/job/attempt-1.log')
    .match(/^(rank|saved) .*/gm)
    .sort();
  const master = /\S+:\d+/.exec(lines[0])[0];
  expect(lines).toEqual([`rank 1 0/2 node1 ${master} yes`, `rank 1 1/2 node2 ${master} yes`, 'saved 0', 'saved 1']);
});

test('a resumable job goes on after its node has failed', async () => {
  const project = await lab.start(lab.project({ kind: 'job', command: counter(20), resumable: true }));
  await until('it has counted', () => project.read('jobs/job/out/waiting') !== undefined);
  const { stdout: node } = await execa('squeue', ['-h', '-o', '%N', '-j', firstAttempt(project).schedulerId]);
  await execa('scontrol', ['update', `nodename=${node}`, 'state=down', 'reason=test']);

  expect(await lab.wait(project)).toMatchObject({ state: 'completed' });
  expect(project.record('jobs/job/attempt-1.json')).toMatchObject({ outcome: 'interrupted', cause: 'node-failure' });
  // It may have come back by itself.
  await execa('scontrol', ['update', `nodename=${node}`, 'state=resume'], { reject: false });
});

test('a job that Slurm requeues goes on as a new attempt, and the requeued copy runs nothing', async () => {
  const project = await lab.start(lab.project({ kind: 'job', command: counter(20), resumable: true }));
  await until('it has counted', () => project.read('jobs/job/out/waiting') !== undefined);
  const { schedulerId } = firstAttempt(project);
  await lab.blackout();
  // As an administrator may, whatever the job was submitted with.
  await execa('scontrol', ['update', `jobid=${schedulerId}`, 'requeue=1']);
  await execa('scontrol', ['requeue', schedulerId]);
  await until('the copy has found its attempt taken', async () =>
    /Restarts=1 .*ExitCode=75:0/.test((await execa('scontrol', ['show', 'job', schedulerId])).stdout),
  );

  expect(await lab.wait(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 2 }] });
  expect(await stepsLogged(lab, project)).toEqual(upTo(20));
  expect(await lab.leftOf(project)).toEqual([]);
});

test.each([
  [{ backend: { partition: 'nope' } }, /invalid partition specified: nope.* Set backend.partition/],
  [{ resources: { gpus: 9 } }, /Requested node configuration is not available\. Ask for/],
  [{ backend: { partition: 'short' }, resources: { time: '2h' } }, /short allows 10m, not 2h\. Lower resources.time/],
  [{ backend: { options: ['--nope'] } }, /unrecognized option '--nope'.* Correct backend.options/],
])('%j is refused with Slurm’s reason and a remedy, and leaves no folder', async (settings, reason) => {
  const project = lab.project({ kind: 'job', command: ['true'], ...settings });
  for (const flags of [['--dry-run'], []]) {
    const answer = await lab.cli(['run', project.spec, ...flags]);
    expect(answer).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(reason) });
  }
  expect(existsSync(project.runDir)).toBe(false);
});

test('a job for a drained node is only warned of, and fails if it is then over a limit', async () => {
  await execa('scontrol', ['create', 'partition=shrinking', 'nodes=node2']);
  await execa('scontrol', ['update', 'nodename=node2', 'state=drain', 'reason=test']);
  const backend = { partition: 'shrinking' };
  const project = lab.project({ kind: 'job', command: ['true'], backend, resources: { time: '1h' } });
  try {
    expect((await lab.json('run', project.spec, '--dry-run')).warnings).toEqual([expect.stringMatching(/in service/)]);
    await lab.start(project);
    await execa('scontrol', ['update', 'partition=shrinking', 'maxtime=10']);
  } finally {
    await execa('scontrol', ['update', 'nodename=node2', 'state=resume']);
  }
  expect((await lab.wait(project)).reason).toMatch(/in shrinking \(Partition(TimeLimit|Config)\)\. Ask for/);
});

test('"slurm spec" turns a job into a spec that gets the same allocation and adds to the same log', async () => {
  const project = lab.project({}, { 'my job.sh': '#!/bin/sh\nscontrol show job $SLURM_JOB_ID\n' });
  const log = join(project.dir, 'the log.txt');
  const options = [
    '-J',
    'a b Partition=evil',
    '-p',
    'short',
    '-t',
    '7',
    '-c',
    '2',
    '--mem=3G',
    '--gres=gpu:a100:2',
    '-o',
    log,
  ];
  const id = await lab.asUser('sbatch', ['--parsable', '--wait', ...options, 'my job.sh'], { cwd: project.dir });
  project.write('spec.yaml', (await lab.cli(['slurm', 'spec', id])).stdout);
  expect(await lab.finish(project)).toMatchObject({ state: 'completed' });

  const allocation = /TimeLimit=\S+|^ +Partition=\S+|CPUs\/Task=\d+|MinMemoryNode=\S+|TresPerNode=\S+/gm;
  const [original, repeated] = readFileSync(log, 'utf8')
    .split(/^JobId=/m)
    .slice(1)
    .map((record) => record.match(allocation));
  expect(original).toHaveLength(5);
  expect(repeated).toEqual(original);
});

test('"slurm spec" of an unknown job says so', async () => {
  expect(await lab.cli(['slurm', 'spec', '999999'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/Invalid job id/),
  });
});
