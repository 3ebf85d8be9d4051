import { Document, visit } from 'yaml';
import { literal, macroProblem } from '../jobs/macros.js';
import { quote } from '../jobs/shell.js';
import { longestSeconds } from '../spec/units.js';
import { parseGenericResources, parseSlurmSize, parseSlurmTime, type JobRecord } from './job-record.js';

export interface Launch {
  command: string[];
  /** It is the job's own batch script, which starts any further tasks itself. */
  isBatchScript: boolean;
  /** Where the spec will lie. */
  folder: string;
}

/** A resumable job spec that asks Slurm for what this job asked for. Keys with nothing to say are undefined. */
export function jobSpecOf(job: JobRecord, { command, isBatchScript, folder }: Launch): Record<string, unknown> {
  const nodes = parseInt(job.NumNodes ?? '') || 1;
  const cpus = parseInt(job['CPUs/Task'] ?? '') || undefined;
  const tasks = tasksOf(job, cpus) || nodes;
  const tasksPerNode = Math.ceil(tasks / nodes);
  const gpus = gpusOf(job, nodes, tasksPerNode);
  const others = parseGenericResources(job.TresPerNode ?? job.Gres).filter(({ name }) => name !== 'gpu');
  const memory = memoryOf(job, nodes, tasksPerNode * (cpus ?? 1));
  const time = parseSlurmTime(job.TimeLimit);
  const options = [
    tasks !== nodes && `--ntasks=${tasks}`,
    others.length > 0 &&
      `--gres=${others.map(({ name, type, count }) => [name, type ?? [], count].flat().join(':')).join()}`,
    job.StdOut && `--output=${job.StdOut}`,
    job.StdErr && job.StdErr !== job.StdOut && `--error=${job.StdErr}`,
  ].filter(Boolean);
  return {
    kind: 'job',
    name: job.JobName,
    command: command.map((word) => (isBatchScript || macroProblem(word, [], 'command') ? literal(word) : word)),
    setup: job.WorkDir === undefined || job.WorkDir === folder ? undefined : `cd ${quote(job.WorkDir)}`,
    backend: {
      type: 'slurm',
      partition: job.Partition,
      account: job.Account === 'none' ? undefined : job.Account,
      qos: job.QOS,
      constraint: job.Features,
      gpu_type: gpus?.type,
      srun: nodes > 1 && (isBatchScript || tasks !== nodes) ? false : undefined,
      options: options.length > 0 ? options : undefined,
    },
    resources: {
      nodes,
      cpus,
      gpus: gpus?.count,
      memory: memory === 0 ? undefined : memory % 1024 === 0 ? `${memory / 1024}GB` : `${memory}MB`,
      time: time === undefined || time > longestSeconds ? undefined : formatDuration(time),
    },
    resumable: true,
  };
}

/** No-break spaces are escaped, since a spec's reader takes one at the start of a value for a slip. */
export function formatJobSpec(spec: Record<string, unknown>): string {
  const document = new Document(spec);
  visit(document, {
    Scalar(_, scalar) {
      if (String(scalar.value).includes('\u00a0')) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0 }).replaceAll('\u00a0', '\\u00a0');
}

/** An old Slurm shows only their CPUs. */
function tasksOf({ NumTasks, NumCPUs = '' }: JobRecord, cpusPerTask = 1): number {
  return NumTasks === undefined ? Math.floor(parseInt(NumCPUs) / cpusPerTask) : parseInt(NumTasks);
}

/** On each node. Slurm keeps the request in a different field for each way of asking, and for each era. */
function gpusOf(job: JobRecord, nodes: number, tasksPerNode: number): { type?: string; count: number } | undefined {
  const places: [list: string | undefined, toNode: number][] = [
    [job.TresPerNode ?? job.Gres, 1],
    [job.TresPerTask, tasksPerNode],
    [job.TresPerJob, 1 / nodes],
    [job.ReqTRES ?? job.TRES, 1 / nodes],
  ];
  return places.flatMap(([list, toNode]) =>
    parseGenericResources(list).flatMap(({ name, type, count }) =>
      name === 'gpu' ? { type, count: Math.ceil(count * toNode) } : [],
    ),
  )[0];
}

/** Mebibytes on each node, or 0 if the job named none. */
function memoryOf(job: JobRecord, nodes: number, cpusPerNode: number): number {
  if (job.MinMemoryNode !== undefined) return parseSlurmSize(job.MinMemoryNode);
  const total = parseSlurmSize(/\bmem=([^,]+)/.exec(job.ReqTRES ?? job.TRES ?? '')?.[1]);
  return Math.max(Math.ceil(total / nodes), parseSlurmSize(job.MinMemoryCPU) * cpusPerNode);
}

function formatDuration(seconds: number): string {
  const parts = { d: seconds / 86_400, h: (seconds / 3600) % 24, m: (seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .flatMap(([unit, amount]) => (amount >= 1 ? `${Math.floor(amount)}${unit}` : []))
    .join('');
}
