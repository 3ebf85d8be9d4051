import { availableParallelism } from 'node:os';
import type { Spec } from '../domain/spec/index.js';

/** W&B's eight workers, or as many as this host's cores can serve. */
export function defaultConcurrency({ jobs }: Spec): number {
  const local = jobs.filter((job) => job.backend.type === 'local');
  if (local.length < jobs.length) return 8;
  const cpus = Math.max(...local.map((job) => job.resources.cpus ?? 1));
  return Math.max(1, Math.min(8, Math.floor(availableParallelism() / cpus)));
}
