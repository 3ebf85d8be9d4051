import { rmSync } from 'node:fs';
import { formatJson } from '../../domain/json.js';
import { createOnce, listFolder, readCache, replaceFile } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import { identify, isAlive, isOnThisHost, type ProcessId } from '../../store/processes.js';

export interface Embedded {
  temporal: string;
  port: number;
  uiPort: number;
  /** Why the server is on the host's loopback. Absent when it is behind the gate. */
  openBecause?: string;
}

/** What the service's supervisor last wrote. A child is listed from its start, and `ready` once both are serving. */
export interface ServiceState {
  supervisor: ProcessId;
  server?: ProcessId;
  worker?: ProcessId;
  /** The code that the worker runs. */
  build?: string;
  ready: boolean;
  /** The worker has missed its last few pings. */
  isWorkerSilent?: boolean;
  /** The supervisor has ended its children, and is leaving. */
  stopped?: boolean;
  /** Absent when the server is not the service's own. */
  embedded?: Embedded;
  address: string;
  namespace: string;
  taskQueue: string;
  /** What this supervisor last did with a damaged database. */
  setAside?: string;
  /** Why a child last failed to start. */
  error?: string;
}

export function servicePath(home: Home, file: string): string {
  return home.path('service', file);
}

export function readState(home: Home): ServiceState | undefined {
  return readCache(servicePath(home, 'state.json'));
}

export function writeState(home: Home, state: ServiceState): void {
  replaceFile(servicePath(home, 'state.json'), `${formatJson(state, 2)}\n`);
}

export function isServing({ ready, supervisor, server, worker }: ServiceState): boolean {
  return ready && worker !== undefined && [supervisor, worker, ...(server ? [server] : [])].every(isAlive);
}

/** The last code that was allowed to take up this home's runs. */
export function readAdmittedBuild(home: Home): string | undefined {
  return readCache(servicePath(home, 'admitted.json'));
}

export async function admitBuild(home: Home, build: string): Promise<void> {
  await home.privateFolder('service');
  replaceFile(servicePath(home, 'admitted.json'), formatJson(build));
}

interface Lease {
  number: number;
  /** Absent once it has been given up. */
  holder?: ProcessId;
}

/** Whoever holds the highest-numbered lease is the supervisor. Taking the next number is atomic, on NFS too. */
export function readLease(home: Home): Lease {
  const numbers = listFolder(home.path('service')).map((file) => Number(/^lease-(\d+)\.json$/.exec(file)?.[1] ?? 0));
  const number = Math.max(0, ...numbers);
  return { number, holder: readCache<{ holder?: ProcessId }>(leasePath(home, number))?.holder };
}

/** A holder on another host cannot be seen from here, so it counts as alive. */
export function isHeld({ holder }: Lease): boolean {
  return holder !== undefined && (!isOnThisHost(holder) || isAlive(holder));
}

export async function passLease(home: Home, from: Lease, holder: ProcessId | undefined): Promise<boolean> {
  const passed = await createOnce(leasePath(home, from.number + 1), formatJson({ holder }));
  if (passed) rmSync(leasePath(home, from.number - 10), { force: true });
  return passed;
}

export async function takeLease(home: Home, after?: number): Promise<boolean> {
  const lease = readLease(home);
  return !isHeld(lease) && (after ?? lease.number) === lease.number && passLease(home, lease, identify());
}

function leasePath(home: Home, number: number): string {
  return servicePath(home, `lease-${number}.json`);
}
