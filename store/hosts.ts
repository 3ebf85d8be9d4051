import { rmSync } from 'node:fs';
import { formatJson } from '../domain/json.js';
import { AttemptFiles } from './attempt.js';
import { createOnce, listFolder, readCache, readRecord, replaceFile } from './files.js';
import type { Home } from './home.js';
import { isPresent } from './presence.js';
import type { ProcessId } from './processes.js';

/** The last word from a worker that runs local jobs for all of a home's runs. */
export interface Host {
  worker: ProcessId;
  /** Its task queue, namespace and cluster. */
  serves: string;
  /** The most jobs that it runs at once. Without it, there is no limit. */
  slots?: number;
  cores: number;
  gpus: number;
  seenAt: number;
}

/** An attempt that a host has been given to run. */
export interface Assignment {
  runId: string;
  key: string;
  attempt: number;
  dir: string;
  gpus?: number;
}

export interface Slot extends Assignment {
  number: number;
  files: AttemptFiles;
}

export function readHost(home: Home, name: string): Host | undefined {
  return readCache(home.path('hosts', name, 'host.json'));
}

export function readHosts(home: Home): Host[] {
  return listFolder(home.path('hosts')).flatMap((name) => readHost(home, name) ?? []);
}

export function servingHosts(home: Home): Host[] {
  return readHosts(home).filter(isPresent);
}

export function writeHost(home: Home, host: Host): void {
  replaceFile(home.path('hosts', host.worker.host, 'host.json'), formatJson(host));
}

/** Its slots stay, so that a worker that comes back finds its jobs. */
export function removeHost(home: Home, name: string): void {
  rmSync(home.path('hosts', name, 'host.json'), { force: true });
}

export function takenSlots(home: Home, host: string): Slot[] {
  return listFolder(home.path('hosts', host)).flatMap((file) => {
    const number = Number(/^slot-(\d+)\.json$/.exec(file)?.[1]);
    const taken = number > 0 ? readRecord<Assignment>(slotPath(home, host, number)) : undefined;
    return taken ? [{ ...taken, number, files: new AttemptFiles(taken.key, taken.attempt, taken.dir) }] : [];
  });
}

/** Says whether the host had a free slot. Each is a file that only one can create, so no race can overfill a host. */
export async function takeSlot(home: Home, { worker, slots = Infinity }: Host, job: Assignment): Promise<boolean> {
  for (let number = 1; number <= slots; number++)
    if (await createOnce(slotPath(home, worker.host, number), formatJson(job))) return true;
  return false;
}

export function freeSlot(home: Home, host: string, { number }: Slot): void {
  rmSync(slotPath(home, host, number), { force: true });
}

function slotPath(home: Home, host: string, number: number): string {
  return home.path('hosts', host, `slot-${number}.json`);
}
