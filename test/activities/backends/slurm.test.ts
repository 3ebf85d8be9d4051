import { expect, test } from '@jest/globals';
import { QueueFull, Refusal } from '../../../activities/backends/backend.js';
import { CallError } from '../../../activities/backends/scheduler/scheduler.js';
import { explainSbatch } from '../../../activities/backends/slurm/refusals.js';
import { largestArray, sbatchArguments } from '../../../activities/backends/slurm/sbatch.js';
import { parseSacct, parseSqueue } from '../../../activities/backends/slurm/squeue.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();
const row = (state, reason = 'None', { exit = 0, partition = 'main', nodes = 1 } = {}) =>
  parseSqueue(
    `lh-a|20|3|${state}|${exit}|${partition}|${nodes}|${reason}|\nother|21|N/A|RUNNING|0|main|1|None|`,
    'lh-',
  );

test('settings become options, and those that Longhaul depends on come last', () => {
  const run = newRun({
    backend: {
      type: 'slurm',
      partition: 'gpu',
      account: 'a b',
      gpu_type: 'a100',
      options: ['--gres=nvme:1', '--mail-type END'],
    },
    resources: { cpus: 4, gpus: 0.5, memory: '16GB', nodes: 2, time: '61s' },
  });
  expect(sbatchArguments(batchOf(run, 3))).toEqual([
    ...['--partition=gpu', '--account=a b', '--nodes=2', '--ntasks-per-node=1', '--cpus-per-task=4', '--mem=16384M'],
    ...['--gres=gpu:a100:1,nvme:1', '--time=2', '--export=ALL', '--output=/dev/null', '--open-mode=append'],
    ...['--mail-type=END', '--array=0-2', '--job-name=lh-batch', '--no-requeue', '--parsable'],
  ]);
});

test.each([
  ['--mem-per-cpu=2G', ['--mem']],
  ['--mem-per-gpu 2G', ['--mem']],
  ['--cpus-per-gpu=2', ['--cpus-per-task']],
  ['--gpus-per-node=2', ['--gres']],
  ['--gpus-per-task=1', ['--gres']],
  ['--gpus=8', ['--nodes', '--gres']],
  ['-G 8', ['--nodes', '--gres']],
  ['--ntasks=64', ['--nodes']],
  ['-n64', ['--nodes']],
  ['--ntasks-per-node=4', []],
  ['--mem-bind=local', []],
])('%s in options takes the place of %j', (option, replaced) => {
  const run = newRun({ backend: { type: 'slurm', options: [option] }, resources: { cpus: 4, gpus: 1, memory: '1GB' } });
  const names = sbatchArguments(batchOf(run)).map((argument) => argument.split('=')[0]);
  expect(['--nodes', '--cpus-per-task', '--mem', '--gres'].filter((name) => !names.includes(name))).toEqual(replaced);
});

test('Slurm warns a resumable job of a limit that the wrapper does not know, and otherwise only of pre-emption', () => {
  const signalOf = (settings) =>
    sbatchArguments(batchOf(newRun({ backend: 'slurm', ...settings }))).filter((word) => word.startsWith('--signal'));
  expect(signalOf({ resumable: { before: '90s' } })).toEqual(['--signal=B:USR1@90']);
  expect(signalOf({ resumable: true, resources: { time: '1h' } })).toEqual(['--signal=B:USR1@0']);
  expect(signalOf({})).toEqual([]);
});

test.each([
  ['MaxArraySize            = 1001\nSchedulerParameters     = bf_continue', 1001],
  ['MaxArraySize            = 100001\nSchedulerParameters     = bf_continue,max_array_tasks=500', 500],
  ['MaxArraySize            = 0', 1],
])('the largest array under %j is %i', (config, size) => {
  expect(largestArray(config)).toBe(size);
});

const policy = "Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)";
test.each([
  ['Socket timed out on send/recv operation', CallError],
  ['Unable to contact slurm controller (connect failure)', CallError],
  ['Required partition not available (inactive or drain)', CallError],
  ['Slurm temporarily unable to accept job, sleeping and retrying', QueueFull],
  [`AssocMaxSubmitJobLimit; ${policy}`, QueueFull],
  [policy, QueueFull],
  [`QOSMaxWallDurationPerJobLimit; ${policy}`, Refusal],
  ['Invalid account or account/partition combination specified', Refusal],
  ['This site wants a --comment on every job', Refusal],
])('sbatch saying %j is a %p', (message, kind) => {
  expect(explainSbatch(new CallError(`sbatch: error: ${message}`, true))).toBeInstanceOf(kind);
});

test.each([
  ['Jobs on debug time out at 18:00', 'Invalid partition name specified', Refusal],
  ['sbatch: error: Try again with a project code', 'Unspecified error', Refusal],
  ['The old file system is temporarily unavailable', 'Invalid qos specification', Refusal],
  ['See the wiki for the --qos option', 'Socket timed out on send/recv operation', CallError],
  ['Welcome', policy, QueueFull],
])('the banner %j does not change what %j is', (banner, answer, kind) => {
  const complaint = `${banner}\nsbatch: error: Batch job submission failed: ${answer}\n${banner}`;
  expect(explainSbatch(new CallError(banner, true, complaint)).constructor).toBe(kind);
});

test.each([
  ['24832', 97],
  ['97:0', 97],
  ['0:0', 0],
  ['9', undefined],
  ['0:9', undefined],
])('the exit_code %s is the code %s', (exit, code) => {
  expect(row('FAILED', 'NonZeroExitCode', { exit })[0].exitCode).toBe(code);
});

test("a federation's revoked copy gives way to the job itself, and alone does not prove an ending", () => {
  const statesOf = (...states) =>
    parseSqueue(states.map((state) => `lh-a|20|N/A|${state}|0|main|1|None|`).join('\n'), 'lh-').map(
      ({ state }) => state,
    );
  expect(statesOf('REVOKED', 'FAILED')).toEqual(['ended']);
  expect(statesOf('PENDING', 'REVOKED')).toEqual(['waiting']);
  expect(statesOf('REVOKED')).toEqual(['running']);
});

test.each([
  ['OUT_OF_MEMORY', 'out-of-memory'],
  ['NODE_FAIL', 'node-failure'],
  ['BOOT_FAIL', 'node-failure'],
  ['PREEMPTED', 'preempted'],
  ['TIMEOUT', 'wall-limit'],
  ['CANCELLED', undefined],
])('%s is an ending, with the cause %s', (state, cause) => {
  const ending = { state: 'ended', cause, reason: expect.stringContaining(state) };
  expect(row(state)).toMatchObject([{ ...ending, batch: 'lh-a', task: 3, id: '20_3' }]);
  expect(parseSacct(`20_3|${state} by 0\n21|RUNNING`)).toEqual(new Map([['20_3', ending]]));
});

test.each(['COMPLETING', 'SUSPENDED', 'STAGE_OUT', 'SOME_NEW_STATE'])('%s may still have processes', (state) => {
  expect(row(state)).toMatchObject([{ state: 'running' }]);
});

test.each([
  ['Priority', {}, false],
  ['QOSMaxJobsPerUserLimit', {}, false],
  ['AssocGrpCpuLimit', {}, false],
  ['ReqNodeNotAvail, Reserved for maintenance', {}, false],
  ['PartitionDown', {}, false],
  ['PartitionNodeLimit', {}, false],
  ['PartitionTimeLimit', { partition: 'short,long' }, false],
  ['QOSMaxWallDurationPerJobLimit', { partition: 'short,long' }, false],
  ['InvalidAccount', {}, false],
  ['PartitionTimeLimit', {}, true],
  ['PartitionNodeLimit', { nodes: 64 }, true],
  ['QOSMaxWallDurationPerJobLimit', {}, true],
  ['DependencyNeverSatisfied', {}, true],
])('pending for %s with %j: given up is %s', (reason, job, isHopeless) => {
  const [status] = row('PENDING', reason, job);
  expect(status).toMatchObject({ state: 'waiting', reason: expect.stringContaining(reason) });
  expect(status.remedy !== undefined).toBe(isHopeless);
});
