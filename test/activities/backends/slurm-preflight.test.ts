import { expect, test } from '@jest/globals';
import { Refusal } from '../../../activities/backends/backend.js';
import { SlurmBackend } from '../../../activities/backends/slurm/backend.js';
import { standIn } from '../../support/programs.js';
import { batchOf, useJobRuns } from '../jobs/support.js';

const newRun = useJobRuns();
const fails = (words) => `echo "${words}" >&2; exit 1`;
const startsIn = (name) =>
  `echo 'sbatch: Job 2 to start at 2030-01-01T00:00:00 using 1 processors on nodes n1 in partition ${name}' >&2`;
const noNodes = fails('allocation failure: Requested node configuration is not available');
const cluster = {
  sbatch: startsIn('short'),
  scontrol: `echo 'PartitionName=short Default=YES DefaultTime=NONE MaxTime=00:10:00 MaxMemPerNode=8000
PartitionName=long Default=NO DefaultTime=NONE MaxTime=2-00:00:00 MaxMemPerNode=UNLIMITED'`,
  sinfo: `echo 'up|idle|1|16|64000|(null)
up|drain|2|32|64000|gpu:a100:4(S:0,1)'`,
  sacctmgr: fails('You are not running a supported accounting_storage plugin'),
};
const liftsLimit = (defaultQos) =>
  `case "$*" in *'show qos'*) echo 'normal|'; echo 'week|DenyOnLimit,PartitionTimeLimit' ;; *) echo ${defaultQos} ;; esac`;

async function answerTo({ backend, ...resources }, programs) {
  const run = newRun({ backend: { type: 'slurm', ...backend }, resources });
  for (const [program, script] of Object.entries({ ...cluster, ...programs })) standIn(run.specDir, program, script);
  const slurm = new SlurmBackend(run.spec.job.backend, { run, environment: { PATH: run.specDir } });
  return slurm.preflight(batchOf(run)).then(
    () => 'yes',
    (error) => (error instanceof Refusal ? 'never' : 'not known'),
  );
}

test.each([
  ["the partition's whole time", { time: '10m' }, {}, 'yes'],
  ["more than the default partition's time", { time: '2h' }, {}, 'never'],
  ['the same in options', { time: '1m', backend: { options: ['-t 2:00:00'] } }, {}, 'never'],
  ['a time that Slurm may cut', { time: '2h', backend: { options: ['--time-min=5'] } }, {}, 'yes'],
  ['a time that one of two partitions allows', { time: '2h', backend: { partition: 'short,long' } }, {}, 'yes'],
  ['a time for which the site picks the partition', { time: '2h' }, { sbatch: startsIn('long') }, 'yes'],
  ['a QOS that lifts the limit', { time: '2h', backend: { qos: 'week' } }, { sacctmgr: liftsLimit('') }, 'yes'],
  ['such a QOS by default', { time: '2h' }, { sacctmgr: liftsLimit('week') }, 'yes'],
  ['another QOS by default', { time: '2h' }, { sacctmgr: liftsLimit('') }, 'never'],
  ['a QOS that cannot be read', { time: '2h' }, { sacctmgr: fails('Connection refused') }, 'not known'],
  ["more than the partition's memory", { memory: '16GB' }, {}, 'never'],
  ['GPUs that only drained nodes have', { gpus: 4, nodes: 2 }, { sbatch: noNodes }, 'not known'],
  ['more GPUs than any node has', { gpus: 5 }, { sbatch: noNodes }, 'never'],
  ['another type of GPU', { gpus: 1, backend: { gpu_type: 'h100' } }, { sbatch: noNodes }, 'never'],
  ['more large nodes than there are', { cpus: 32, nodes: 3 }, { sbatch: noNodes }, 'never'],
  ['what a healthy partition cannot give', {}, { sbatch: noNodes, sinfo: "echo 'up|mix|2|16|64000|'" }, 'never'],
  ['a partition that is down', {}, { sbatch: noNodes, sinfo: "echo 'down|idle|2|16|64000|'" }, 'not known'],
  ['a full queue', {}, { sbatch: fails('sbatch: error: QOSMaxSubmitJobPerUserLimit') }, 'yes'],
  ['an outage', {}, { sbatch: fails('allocation failure: Unable to contact slurm controller') }, 'not known'],
  ['no cluster', {}, { sbatch: fails('sbatch: fatal: Could not establish a configuration source') }, 'not known'],
  ["a site's own sbatch", {}, { sbatch: fails('sbatch: unknown option --test-only') }, 'not known'],
  ['hidden partitions', { time: '2h' }, { scontrol: fails('Access/permission denied') }, 'not known'],
  ['a wrong account', {}, { sbatch: fails('allocation failure: Invalid account specified') }, 'never'],
])('%s', async (_, job, programs, answer) => {
  expect(await answerTo(job, programs)).toBe(answer);
});
