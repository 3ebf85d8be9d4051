import type { BackendSettings } from '../../domain/spec/backend.js';
import type { Backend, BackendContext } from './backend.js';
import { LocalBackend } from './local.js';

export function createBackend(settings: BackendSettings, context: BackendContext): Backend {
  switch (settings.type) {
    case 'local':
      return new LocalBackend(context);
  }
}

/** Jobs whose settings give the same name share a queue, and so one status query. */
export function queueName(settings: BackendSettings): string {
  return settings.type;
}
