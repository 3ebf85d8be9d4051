import type { JobSettings } from '../../domain/spec/job-settings.js';
import { servingHosts } from '../../store/hosts.js';
import type { Backend, BackendContext } from './backend.js';
import { HtcondorBackend } from './htcondor/backend.js';
import { KubernetesBackend } from './kubernetes/backend.js';
import { LocalBackend } from './local/backend.js';
import { LocalCores } from './local/cores.js';
import { PoolBackend } from './local/pool.js';
import { SlurmBackend } from './slurm/backend.js';

export function createBackend({ backend }: JobSettings, context: BackendContext): Backend {
  switch (backend.type) {
    case 'local':
      return servingHosts(context.home).length > 0
        ? new PoolBackend(context)
        : new LocalBackend(context, new LocalCores(context));
    case 'slurm':
      return new SlurmBackend(backend, context);
    case 'htcondor':
      return new HtcondorBackend(backend, context);
    case 'kubernetes':
      return new KubernetesBackend(backend, context);
  }
}

/** Jobs whose settings give the same name share a queue, and so one status query. */
export function queueName({ backend, resources }: JobSettings): string {
  // A job that waits for a GPU must not hold up one that needs none.
  if (backend.type === 'local') return resources.gpus ? 'local GPUs' : 'local';
  const place = backend.type === 'kubernetes' ? [backend.context, backend.namespace] : [];
  return JSON.stringify([backend.type, ...place, backend.poll, backend.submit_gap, backend.command_timeout]);
}
