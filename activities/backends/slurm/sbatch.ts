import { quote } from '../../../domain/jobs/shell.js';
import type { SlurmSettings } from '../../../domain/spec/backend.js';
import type { Batch } from '../backend.js';
import { stub } from '../scheduler/stub.js';

/** Options go as arguments, since a variable such as SBATCH_JOB_NAME would beat an #SBATCH line. The last one counts. */
export function sbatchArguments({ name, attempts, settings }: Batch<SlurmSettings>): string[] {
  const { backend, resources, resumable } = settings;
  const { cpus, memory, nodes, time } = resources;
  // These do not override ours: they add to them, or sbatch refuses the two together.
  const given = (...names: string[]): boolean => optionValue(backend.options, ...names) !== undefined;
  const gpus = given('--gpus', '-G', '--gpus-per-node', '--gpus-per-socket', '--gpus-per-task') ? 0 : resources.gpus;
  const isGres = (option: string): boolean => option.startsWith('--gres=');
  const defaults = {
    partition: backend.partition,
    account: backend.account,
    qos: backend.qos,
    constraint: backend.constraint,
    nodes: nodes ?? (given('--ntasks', '-n', '--gpus', '-G') ? undefined : 1),
    'ntasks-per-node': (nodes ?? 1) > 1 && backend.srun ? 1 : undefined,
    'cpus-per-task': given('--cpus-per-gpu') ? undefined : cpus,
    mem: given('--mem-per-cpu', '--mem-per-gpu') ? undefined : memory && `${memory}M`,
    gres: genericResources(backend.options.filter(isGres), gpus, backend.gpu_type),
    time: time && Math.ceil(time / 60),
    // Under a limit that it knows, the wrapper gives the warning itself. With @0, Slurm signals only on pre-emption.
    signal: resumable && `B:USR1@${time === undefined ? Math.min(65_535, Math.ceil(resumable.before)) : 0}`,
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

/** The value of the last of `args` that has one of these names, written as `--time=5` or `-t5`. */
export function optionValue(args: readonly string[], ...names: string[]): string | undefined {
  const starts = names.map((name) => (name.startsWith('--') ? `${name}=` : name));
  return args
    .flatMap((arg) => starts.flatMap((start) => (arg.startsWith(start) ? arg.slice(start.length) : [])))
    .at(-1);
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
