import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { processesWith } from './processes.js';

// What the contract needs to know of each backend, and to do to it behind Longhaul's back.

const labDir = process.env.LAB_DIR;
const brisk = { poll: '300ms', submit_gap: '0', lag: '2s' };
const lines = (text) => text.split('\n').filter(Boolean);
const pidIn = (path) => Number(readFileSync(path, 'utf8'));

export const local = {
  backend: { type: 'local' },
  env: { CUDA_VISIBLE_DEVICES: '0,1' },
  programs: [],
  submitCall: 'none',
  queue: async () => [],
  preempt: async (lab, { script }) => process.kill(processesWith('/bin/sh', script)[0], 'SIGTERM'),
};

export function slurm(SLURM_CONF = process.env.SLURM_CONF) {
  return {
    backend: { type: 'slurm', ...brisk },
    // With this default, squeue would show none of the run's jobs.
    env: { SLURM_CONF, SQUEUE_PARTITION: 'urgent' },
    programs: ['sbatch', 'squeue', 'scancel', 'scontrol', 'sacct'],
    submitCall: 'sbatch*--parsable',
    submits: /^sbatch.*--parsable$/,
    polls: /^squeue/,
    daemon: async () => pidIn(join(dirname(SLURM_CONF), 'run/slurmctld.pid')),
    queue: async (lab) => lines(await lab.asUser('squeue', ['-h', '-o', '%j', '-p', 'main,short,urgent'])),
    async startStranger(lab) {
      const id = await lab.asUser('sbatch', ['--parsable', '-J', 'stranger', '-o', '/dev/null', '--wrap', 'sleep 600']);
      return () => lab.asUser('scancel', [id]);
    },
    held: { backend: { options: ['--hold'] } },
    heldReason: /held in Slurm \(JobHeldUser\)/,
    cramped: { backend: { qos: 'cramped' }, reason: /queue is full: .*QOSMaxSubmitJobPerUserLimit/ },
    example: 'job.yaml',
    release: async (lab, name) => lab.asUser('scontrol', ['release', `jobname=${name}`]),
    preempt: (lab) =>
      lab.asUser('sbatch', ['-p', 'urgent', '-N', '2', '--exclusive', '-o', '/dev/null', '--wrap', 'true']),
    preempted: /pre-empted \(PREEMPTED\)/,
  };
}

export const htcondor = {
  backend: { type: 'htcondor', ...brisk },
  // With this default, the tasks of a fan-out would join the queue late.
  env: { _CONDOR_SUBMIT_FACTORY_JOBS_BY_DEFAULT: 'true' },
  programs: ['condor_submit', 'condor_q', 'condor_rm', 'condor_status'],
  submitCall: 'condor_submit*',
  submits: /^condor_submit/,
  polls: /^condor_q/,
  async daemon() {
    const master = pidIn(join(labDir, 'htcondor/run/master.pid'));
    return Number((await execa('pgrep', ['--parent', String(master), '--exact', 'condor_schedd'])).stdout);
  },
  queue: async (lab) => lines(await lab.asUser('condor_q', ['-af', 'JobBatchName'])),
  async startStranger(lab) {
    const input = 'executable = /bin/sleep\narguments = 600\nbatch_name = stranger\nqueue\n';
    const [id] = (await lab.asUser('condor_submit', ['-terse', '-'], { input })).split(' ');
    return () => lab.asUser('condor_rm', [id]);
  },
  held: { backend: { options: { hold: true } } },
  heldReason: /held by HTCondor: submitted on hold/,
  cramped: { reason: /queue is full: .*MAX_JOBS_PER_OWNER/ },
  example: 'sweep.yaml',
  release: (lab, name) => lab.asUser('condor_release', ['-constraint', `JobBatchName == "${name}"`]),
  preempt: (lab, { schedulerId }) => lab.asUser('condor_vacate_job', [schedulerId]),
  preempted: /pre-empted/,
  impossible: /No machine in the HTCondor pool has TotalSlotCpus >= 999/,
};

export const kubectl = async (args, input) => (await execa('kubectl', args, { input: JSON.stringify(input) })).stdout;

export const kubernetes = {
  backend: { type: 'kubernetes', image: process.env.LAB_JOB_IMAGE, ...brisk },
  programs: ['kubectl'],
  submitCall: "*' create '*",
  submits: / create /,
  polls: / get jobs,pods /,
  daemon: async () => processesWith('kube-apiserver', join(labDir, 'kubernetes/cert.pem'))[0],
  queue: async () =>
    lines(await kubectl(['get', 'jobs,pods,secrets', '--all-namespaces', '-o', 'name'])).map(
      (name) => name.split('/')[1],
    ),
  async startStranger() {
    await kubectl(['create', 'job', 'stranger', `--image=${process.env.LAB_JOB_IMAGE}`, '--', 'true']);
    return () => kubectl(['delete', 'job', 'stranger']);
  },
  held: { backend: { elastic: true, pod: { nodeSelector: { ready: 'yes' } } } },
  heldReason: /unschedulable: .*didn't match Pod's node affinity\/selector/,
  async release(lab, name) {
    await kubectl(['label', 'node', 'localhost', 'ready=yes']);
    await kubectl(['wait', 'pod', `--selector=job-name=${name}`, '--for=jsonpath={.status.startTime}', '--timeout=2m']);
    await kubectl(['label', 'node', 'localhost', 'ready-']);
  },
  cramped: { backend: { namespace: 'cramped' }, reason: /its pod is forbidden: exceeded quota/ },
  example: 'sweep.yaml',
  preempt: (lab, { schedulerId: name }) =>
    kubectl(['create', '--raw', `/api/v1/namespaces/default/pods/${name}/eviction`, '-f', '-'], {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { name },
    }),
  impossible: /unschedulable: .*Insufficient cpu.* No node could ever hold it/,
};
