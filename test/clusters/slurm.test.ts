import { beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { gridOf } from '../support/lab.js';
import { until } from '../support/until.js';
import { backendContract } from './contract/backend.js';
import { schedulerContract } from './contract/scheduler.js';
import { useClusterLab } from './support/cluster-lab.js';
import { slurm } from './support/clusters.js';
import { firstAttempt } from './support/counter.js';

const lab = useClusterLab(slurm(process.env.LAB_ACCOUNTING_SLURM_CONF));
const asRoot = async (program, ...args) =>
  (await execa(program, args, { env: { SLURM_CONF: lab.env.SLURM_CONF } })).stdout;

beforeAll(async () => {
  if ((await asRoot('sacctmgr', '--noheader', 'list', 'qos', 'cramped')) !== '') return;
  await asRoot('sacctmgr', '-i', 'add', 'qos', 'cramped', 'MaxSubmitJobsPerUser=4');
  await asRoot('sacctmgr', '-i', 'add', 'account', 'lab');
  await asRoot(
    'sacctmgr',
    '-i',
    'add',
    'user',
    process.env.LAB_USER,
    'account=lab',
    'qos=normal,cramped',
    'defaultqos=normal',
  );
  await until('the controller knows the user', () =>
    lab.asUser('sbatch', ['--test-only', '--qos=cramped', '--wrap=true']).then(
      () => true,
      () => false,
    ),
  );
});

backendContract(lab);
schedulerContract(lab);

test('accounting says why a job died that squeue has forgotten', async () => {
  const project = await lab.start(
    lab.project((ledger) => ({ kind: 'job', command: ledger.command('job', { gated: true }) })),
  );
  await project.ledger.untilStarted(1);
  await lab.blackout();
  const { schedulerId } = firstAttempt(project);
  await lab.cluster.preempt(lab);
  await until(
    'squeue has forgotten it',
    async () => !(await asRoot('squeue', '-h', '-t', 'all', '-o', '%i')).split('\n').includes(schedulerId),
  );
  await until('sacct has it', async () => /PREEMPTED/.test(await asRoot('sacct', '-X', '-j', schedulerId)));

  expect((await lab.wait(project)).reason).toMatch(`Slurm job ${schedulerId} was pre-empted`);
  expect(lab.calls(/^sacct/)).toHaveLength(1);
});

test("a fan-out goes in arrays of the site's largest size, at the pace that is set", async () => {
  const project = lab.project({
    ...gridOf(20),
    concurrency: 20,
    command: ['true'],
    backend: { options: ['--hold'], submit_gap: '1s' },
  });
  await lab.start(project);
  const submitted = async () => (await asRoot('squeue', '-h', '-r', '-o', '%F %V')).split('\n');
  await until('all are queued', async () => (await submitted()).length === 20);

  const arrays = lab.calls(lab.cluster.submits).map((call) => /--array=(\S+)/.exec(call)[1]);
  expect(arrays).toEqual(['0-7', '0-7', '0-3']);
  expect(new Set((await submitted()).map((row) => row.split(' ')[1])).size).toBe(3);
});

test('an exit record and an output that show late, as over NFS, still count', async () => {
  const command = ['sh', '-c', 'kill -KILL $PPID'];
  const project = await lab.start(
    lab.project({ kind: 'job', command, outputs: ['model'], backend: { lag: '10m', poll: '100ms' } }),
  );
  const afterTwoPolls = (before = lab.calls(/^squeue/).length) =>
    until('it has looked', () => lab.calls(/^squeue/).length > before + 2);
  await until(
    'the job has gone',
    async () => project.read('jobs/job/attempt-1.log') !== undefined && (await lab.leftOf(project)).length === 0,
  );
  await afterTwoPolls();
  project.write(`runs/${project.name}/jobs/job/attempt-1.exit`, `code=0\nended_ms=${Date.now()}\ncomplete=yes\n`);
  await afterTwoPolls();
  project.write(`runs/${project.name}/jobs/job/out/model`, 'weights');

  expect(await lab.wait(project)).toMatchObject({ state: 'completed', steps: [{ attempts: 1 }] });
});

test('a sweep moves from this host to Slurm with jobs alive on both, and its queued job goes to the new terms', async () => {
  const project = lab.project((ledger) => ({
    ...gridOf(4),
    concurrency: 1,
    command: ledger.command('${params.n}', { gated: true, work: 'echo loss=$1 slurm=$${SLURM_JOB_ID:-0}' }),
  }));
  const { ledger, name } = project;
  const onSlurm = (more) => `backend=${JSON.stringify({ ...lab.cluster.backend, ...more })}`;
  await lab.json('run', project.spec, '--set', 'backend=local', '--detach');
  lab.unfinished.add(project);
  await ledger.untilStarted(1);

  await lab.json('amend', name, '--set', onSlurm(), '--set', 'concurrency=2');
  await ledger.untilStarted(2);
  await lab.json('amend', name, '--set', onSlurm({ options: ['--begin=now+1hour'] }), '--set', 'concurrency=3');
  await lab.untilStatus(project, /trial-0003 waits/);
  await until('Slurm has it', () => lab.calls(/^sbatch.*--parsable.*--begin|^sbatch.*--begin.*--parsable/).length > 0);
  await lab.blackout();
  expect((await lab.json('amend', name, '--set', onSlurm())).effects).toContain(
    '1 queued job will be submitted again.',
  );
  await ledger.untilStarted(3);
  await lab.blackout();
  expect(ledger.ends()).toEqual([]);
  ledger.open();

  expect(await lab.wait(project)).toMatchObject({ state: 'completed', counts: { completed: 4 } });
  expect((await lab.json('export', name)).map(({ metrics }) => metrics.slurm > 0)).toEqual([false, true, true, true]);
  expect(ledger.starts()).toEqual(['1', '2', '3', '4']);
  expect(await lab.leftOf(project)).toEqual([]);
});
