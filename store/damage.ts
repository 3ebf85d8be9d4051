import { rmSync } from 'node:fs';
import { DamagedRecord, readRecord, recordOnce } from './files.js';

export function describeDamage(path: string, how = 'damaged'): string {
  return `${path} is ${how}`;
}

/** Reads a record whose loss need not stop the run. One that is damaged, or lacks its `field`, gives its stand-in. */
export function readOrStandIn<T extends object, StandIn = T>(
  path: string,
  field: string,
  standIn: (reason: string) => StandIn,
  read: (path: string) => T | undefined = readRecord,
): T | StandIn | undefined {
  try {
    const record = read(path);
    if (record === undefined || field in Object(record)) return record;
  } catch (error) {
    if (!(error instanceof DamagedRecord)) throw error;
  }
  return standIn(describeDamage(path));
}

/** As `recordOnce`, for a fact that can be learnt again if its record is damaged. */
export function recordAnew<T>(path: string, fact: T): Promise<T> {
  return recordOnce(path, fact).catch((error: unknown) => {
    if (!(error instanceof DamagedRecord)) throw error;
    rmSync(path, { force: true });
    return recordOnce(path, fact);
  });
}
