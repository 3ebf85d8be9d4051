import { resolve } from 'node:path';
import { loadClientConnectConfig, type ClientConnectConfig } from '@temporalio/envconfig';
import { messageOf, UserError } from '../domain/errors.js';

/** Where a Temporal server is, and how to get in. */
export interface Target {
  address: string;
  namespace: string;
  taskQueue: string;
  /** The server is the service's own: there are no other hosts, and its database may be lost. */
  isEmbedded?: boolean;
  /** TLS, the API key and metadata. */
  options: ClientConnectConfig['connectionOptions'];
}

/** The cluster that Temporal's standard variables or its temporal.toml name, if they name one. */
export function configuredTarget(): Target | undefined {
  let config: ClientConnectConfig;
  try {
    config = loadSettings();
  } catch (error) {
    throw new UserError(`Temporal's settings cannot be read: ${messageOf(error)}. Check the TEMPORAL_* variables.`);
  }
  const { connectionOptions: options, namespace } = config;
  if (!options.address) return undefined;
  return {
    address: options.address,
    namespace: namespace || 'default',
    taskQueue: process.env.LONGHAUL_TASK_QUEUE || 'longhaul',
    options,
  };
}

/** Temporal's variables that name files, as a process in another folder needs them. */
export function settingsFromAnywhere(): Record<string, string> {
  const paths = Object.entries(process.env).filter(([name, path]) => /^TEMPORAL_\w+_(PATH|FILE)$/.test(name) && path);
  return Object.fromEntries(paths.map(([name, path = '']) => [name, resolve(path)]));
}

export function embeddedTarget(address: string): Target {
  return { address, namespace: 'default', taskQueue: 'longhaul', isEmbedded: true, options: { address } };
}

/** All that must be the same for a worker to get a client's work. */
export function placeOf({ address, namespace, taskQueue }: Omit<Target, 'options'>): string {
  return `the task queue ${taskQueue} in ${namespace} at ${address}`;
}

export function takenOnQueue(what: string, name: string, taskQueue: string | undefined): UserError {
  return new UserError(`The ${what} ${name} belongs to the task queue ${taskQueue}. Choose another name with --name.`);
}

export function unreachable({ address }: Target, error: unknown): UserError {
  const cause = messageOf((error as Error).cause ?? error).split('\n')[0];
  return new UserError(
    `Temporal at ${address} does not answer (${cause}). Check that it is up, and the address, TLS and API key.`,
  );
}

function loadSettings(): ClientConnectConfig {
  try {
    return loadClientConnectConfig();
  } catch (error) {
    // The library trips over a temporal.toml that has no profile.
    if (!(error instanceof TypeError)) throw error;
    return loadClientConnectConfig({ disableFile: true });
  }
}
