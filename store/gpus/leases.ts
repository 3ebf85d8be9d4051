import { existsSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { placeOnGpus, type Share } from '../../domain/jobs/gpus.js';
import { AttemptFiles } from '../attempt.js';
import { createOnce, listFolder, readRecord } from '../files.js';
import type { Home } from '../home.js';
import type { Gpu } from './devices.js';
import { identify, isAlive, type ProcessId } from '../processes.js';

interface Lease extends Share {
  dir: string;
  attempt: number;
  /** Answers for the lease until the job has claimed its attempt. */
  worker: ProcessId;
}

/**
 * Gives an attempt the names of devices that no job of any run holds, or undefined while there are too few.
 * Nothing is ever handed back: a lease lapses with its job, so no crash can leak one.
 * Each version of the table is a numbered file that is written once, so that of two workers only one can win.
 */
export async function leaseGpus(
  home: Home,
  { dir, attempt }: AttemptFiles,
  gpus: number,
  offered: readonly Gpu[],
): Promise<string[] | undefined> {
  const folder = home.path('gpus', hostname());
  const versions = (): number[] =>
    listFolder(folder)
      .filter((file) => /^[1-9]\d{0,14}\.json$/.test(file))
      .map((file) => parseInt(file));
  const pathOf = (version: number): string => join(folder, `${version}.json`);
  const devices = offered.map(({ id }) => id);
  // A shell in which nvidia-smi does not answer knows a device only by its index.
  const byId = (lease: Lease): Lease => ({
    ...lease,
    devices: lease.devices.map((device) => offered.find(({ index }) => index === device)?.id ?? device),
  });
  for (;;) {
    const latest = Math.max(0, ...versions());
    const table = latest === 0 ? [] : readRecord<Lease[]>(pathOf(latest));
    if (table === undefined) continue;
    const isOwn = (lease: Lease): boolean => lease.dir === dir && lease.attempt === attempt;
    const held = table.filter((lease) => !isOwn(lease) && isHeld(lease));
    // A dead worker may have started the job on the devices that it had leased.
    const [own] = table.filter(isOwn).map(byId);
    const taken = held.map(byId);
    const share = placeOnGpus(gpus, own?.devices ?? [], taken) ?? placeOnGpus(gpus, devices, taken);
    if (share === undefined) return undefined;

    const next: Lease[] = [...held, { ...share, dir, attempt, worker: identify() }];
    if (!(await createOnce(pathOf(latest + 1), JSON.stringify(next)))) continue;
    // The number may have been free only because its first use has been cleared away.
    if (Math.max(...versions()) > latest + 1) continue;
    for (const old of versions().filter((version) => version <= latest)) rmSync(pathOf(old), { force: true });
    return share.devices.map((device) => offered.find(({ id }) => id === device)?.name ?? device);
  }
}

function isHeld({ dir, attempt, worker }: Lease): boolean {
  const files = new AttemptFiles('', attempt, dir);
  const { wrapper, command } = files.claim() ?? {};
  if (wrapper === undefined)
    return isAlive(worker) && existsSync(files.script) && !files.isRevoked() && !files.verdict();
  return !files.hasExitRecord() && (isAlive(wrapper) || (command !== undefined && isAlive(command)));
}
