import type { Environment } from '../../../domain/jobs/environment.js';
import {
  parseGenericResources,
  parseSlurmSize,
  parseSlurmTime,
  type GenericResource,
} from '../../../domain/slurm/job-record.js';
import { optionValue } from './sbatch.js';

/** The least that a job asks for. CPUs, memory and GPUs are those of each node, and memory is in mebibytes. */
export interface Request {
  partitions: string[];
  qos?: string;
  seconds: number;
  nodes: number;
  cpus: number;
  memory: number;
  gpus: GenericResource[];
}

export interface Partition {
  name: string;
  isDefault: boolean;
  maxSeconds: number;
  maxMemory: number;
}

export function requestOf(args: readonly string[], environment: Environment): Request {
  const value = (...names: string[]): string | undefined => optionValue(args, ...names);
  const perNode = value('--gpus-per-node');
  return {
    partitions: (value('--partition', '-p') ?? environment.SBATCH_PARTITION)?.split(',') ?? [],
    qos: value('--qos', '-q') ?? environment.SBATCH_QOS,
    seconds: parseSlurmTime(value('--time-min') ?? value('--time', '-t') ?? environment.SBATCH_TIMELIMIT) ?? 0,
    nodes: parseInt(value('--nodes', '-N') ?? '1'),
    cpus: Number(value('--cpus-per-task', '-c') ?? 1),
    memory: parseSlurmSize(value('--mem')?.toUpperCase()),
    gpus: parseGenericResources(perNode ? `gpu:${perNode}` : value('--gres')).filter(({ name }) => name === 'gpu'),
  };
}

/** Reads `scontrol --oneliner show partition`. */
export function parsePartitions(output: string): Partition[] {
  return (output.match(/^PartitionName=.*/gm) ?? []).map((line) => {
    const field = (name: string): string | undefined => new RegExp(`(?:^| )${name}=(\\S+)`).exec(line)?.[1];
    return {
      name: field('PartitionName') ?? '',
      isDefault: field('Default') === 'YES',
      maxSeconds: parseSlurmTime(field('MaxTime')) ?? Infinity,
      maxMemory: Number(field('MaxMemPerNode')) || Infinity,
    };
  });
}

export function sinfoArguments(partitions: readonly Partition[]): string[] {
  const names = partitions.map(({ name }) => name).join();
  return ['--noheader', '--exact', `--partition=${names}`, '--format=%a|%t|%D|%c|%m|%G'];
}

/** For a job that fits nowhere now: whether it would not fit with every node in service either. */
export function canNeverHold(request: Request, sinfo: string): boolean {
  const rows = (sinfo.match(/^.*\|.*$/gm) ?? []).map((line) => line.split('|'));
  // Nodes that join on demand are not listed.
  if (rows.every(([, , count]) => count === '0')) return false;
  if (rows.every(([partition, state = '']) => partition === 'up' && /^(idle|mix|alloc)$/.test(state))) return true;
  const largeEnough = rows.filter(
    ([, , , cpus = '', memory = '', gres]) =>
      parseInt(cpus) >= request.cpus &&
      parseInt(memory) >= request.memory &&
      request.gpus.every((asked) => countOf(asked, parseGenericResources(gres)) >= asked.count),
  );
  return largeEnough.reduce((sum, [, , count]) => sum + Number(count), 0) < request.nodes;
}

function countOf({ name, type }: GenericResource, offered: readonly GenericResource[]): number {
  const alike = offered.filter((resource) => resource.name === name && (type === undefined || resource.type === type));
  return alike.reduce((sum, { count }) => sum + count, 0);
}
