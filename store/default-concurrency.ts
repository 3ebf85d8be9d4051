import { availableParallelism } from 'node:os';
import { jobsThatFit } from '../domain/jobs/gpus.js';
import type { Spec } from '../domain/spec/index.js';
import { gpuDevices, usableFor } from './gpus/devices.js';

const wandbWorkers = 8;

/** As many as this host's GPUs can serve. Without GPUs, W&B's eight workers, or as many as its cores can serve. */
export function defaultConcurrency({ jobs }: Spec, environment: NodeJS.ProcessEnv = process.env): number {
  const local = jobs.filter((job) => job.backend.type === 'local').map((job) => job.resources);
  const most = (resource: 'cpus' | 'gpus'): number => Math.max(0, ...local.map((asked) => asked[resource] ?? 0));
  const byCores = (cpus: number): number => Math.floor(availableParallelism() / cpus);
  if (local.length < jobs.length) return wandbWorkers;
  if (most('gpus') === 0) return Math.max(1, Math.min(wandbWorkers, byCores(most('cpus') || 1)));
  const devices = usableFor(most('gpus'), gpuDevices(environment));
  return Math.max(1, Math.min(jobsThatFit(most('gpus'), devices.length), byCores(most('cpus'))));
}
