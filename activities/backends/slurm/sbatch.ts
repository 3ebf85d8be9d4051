import { quote } from '../../../domain/jobs/shell.js';
import type { SlurmSettings } from '../../../domain/spec/backend.js';
import { QueueFull, Refusal, type Batch } from '../backend.js';
import type { CallError } from '../scheduler/scheduler.js';
import { stub } from '../scheduler/stub.js';

/** Options go as arguments, since a variable such as SBATCH_JOB_NAME would beat an #SBATCH line. The last one counts. */
export function sbatchArguments({ name, attempts, settings }: Batch<SlurmSettings>): string[] {
  const { backend, resources, resumable } = settings;
  const { cpus, memory, nodes = 1, time } = resources;
  const isGres = (option: string): boolean => option.startsWith('--gres=');
  const defaults = {
    partition: backend.partition,
    account: backend.account,
    qos: backend.qos,
    constraint: backend.constraint,
    nodes,
    'ntasks-per-node': nodes > 1 && backend.srun ? 1 : undefined,
    'cpus-per-task': cpus,
    mem: memory && `${memory}M`,
    gres: genericResources(backend.options.filter(isGres), resources.gpus, backend.gpu_type),
    time: time && Math.ceil(time / 60),
    // Under a limit that it knows, the wrapper gives the warning itself, and to the second.
    signal: resumable && time === undefined ? `B:USR1@${Math.min(65_535, Math.ceil(resumable.before))}` : undefined,
    export: 'ALL',
    output: '/dev/null',
    'open-mode': 'append',
  };
  return [
    ...Object.entries(defaults).flatMap(([option, value]) => (value === undefined ? [] : `--${option}=${value}`)),
    ...backend.options.filter((option) => !isGres(option)),
    ...(attempts.length > 1 ? [`--array=0-${attempts.length - 1}`] : []),
    `--job-name=${name}`,
    '--no-requeue',
    '--parsable',
  ];
}

/** A second --gres would replace the first, so the user's and ours become one. */
function genericResources(options: readonly string[], gpus = 0, type?: string): string | undefined {
  const asked = options.flatMap((option) => option.slice('--gres='.length).split(','));
  const needsGpus = gpus > 0 && !asked.some((resource) => /^gpu(:|$)/.test(resource));
  const ours = needsGpus ? [['gpu', type ?? [], Math.ceil(gpus)].flat().join(':')] : [];
  return [...ours, ...asked].join(',') || undefined;
}

export function batchScript(stubArguments: readonly string[]): string {
  return [
    '#!/bin/sh',
    'id=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}',
    `set -- ${stubArguments.map(quote).join(' ')} "\${SLURM_ARRAY_TASK_ID:-0}" "$id"`,
    stub,
    '',
  ].join('\n');
}

/** The most tasks that one array may have, from `scontrol show config`. */
export function largestArray(config: string): number {
  const limits = [/^MaxArraySize\s*=\s*(\d+)/m, /\bmax_array_tasks=(\d+)/].map((limit) => limit.exec(config)?.[1]);
  return Math.max(1, Math.min(...limits.map((limit) => Number(limit ?? Infinity))));
}

export const sbatchSleeps = /sleeping and retrying/i;

const noRoom = /Submit\w*(Limit|Account)|sleeping and retrying|temporarily un|^[^;]*violates accounting\/QOS policy/i;
const outage =
  /timed? ?out|unable to contact|connect(ion)? (failure|refused|reset)|zero bytes|transport endpoint|communication|standby mode|munge|authentication|i\/o error|submissions disabled|inactive or drain|unexpected message|try again/i;

const remedies: [RegExp, string][] = [
  [/invalid partition|no partition/i, 'Set backend.partition to one that "sinfo" lists.'],
  [/invalid (account|qos)/i, 'Set backend.account and backend.qos to ones that "sacctmgr show associations" lists.'],
  [/invalid feature/i, 'Set backend.constraint to features that "sinfo -o %f" lists.'],
  [/(unrecognized|invalid) option|requires an argument/i, 'Correct backend.options.'],
  [/configuration (source|file)/i, 'Start the run on a login node of the cluster, or set SLURM_CONF.'],
];

export const askForLess =
  'Ask for resources that the partition has and allows ("sinfo -o \'%P %l %D %c %m %G\'"), or choose another.';

/** Sites word their own refusals, so whatever is not known to pass is taken as final. */
export function explainSbatch(error: CallError): Error {
  const { message, wasAnswered } = error;
  if (noRoom.test(message)) return new QueueFull(`Slurm's queue is full: ${message}`);
  if (!wasAnswered || (outage.test(message) && !/option/.test(message))) return error;
  return new Refusal(message, remedies.find(([pattern]) => pattern.test(message))?.[1] ?? askForLess);
}
