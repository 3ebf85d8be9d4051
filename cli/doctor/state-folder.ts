import { existsSync, mkdtempSync, rmSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { formatBytes } from '../../dashboard/format.js';
import { messageOf } from '../../domain/errors.js';
import { createOnce, errorCode } from '../../store/files.js';
import type { Home } from '../../store/home.js';
import { failure, ok, orFailure, warning, type Finding } from './finding.js';

/** What is known of the state folder, or of the folder in which it will be made. */
export interface FolderFacts {
  /** As statfs names it. */
  type: number;
  freeBytes: number;
  /** Absent if the state folder is yet to be made. */
  permissions?: { isOwn: boolean; mode: number };
}

const networked: Partial<Record<number, string>> = {
  0x6969: 'NFS',
  0x0bd00bd0: 'Lustre',
  0x47504653: 'GPFS',
  0x19830326: 'BeeGFS',
  0x00c36400: 'CephFS',
  0x5346414f: 'AFS',
  0xff534d42: 'SMB',
  0xfe534d42: 'SMB',
  0x65735546: 'FUSE',
};
const tmpfs = 0x01021994;
const leastFreeBytes = 200e6;
const move = 'Set LONGHAUL_HOME to a folder of your own on a local disk.';

export function checkStateFolder({ dir }: Home): Promise<Finding> {
  return orFailure(move, async () => {
    let existing = dir;
    while (!existsSync(existing)) existing = dirname(existing);
    if (!statSync(existing).isDirectory()) return failure(`${existing} is a file where a folder should be`, move);
    const trouble = await tryWriting(existing);
    if (trouble !== undefined) return failure(trouble, move);
    const [{ type, bavail, bsize }, { uid, mode }] = [statfsSync(existing), statSync(existing)];
    const permissions = existing === dir ? { isOwn: uid === process.getuid?.(), mode } : undefined;
    return judgeFolder(dir, { type, freeBytes: bavail * bsize, permissions });
  });
}

export function judgeFolder(dir: string, { type, freeBytes, permissions }: FolderFacts): Finding {
  if (permissions?.isOwn === false) return failure(`${dir} belongs to another user`, move);
  if (permissions && permissions.mode & 0o022)
    return failure(`other users can write to ${dir}, and so run commands as you`, `Run: chmod 700 ${dir}`);
  const free = `${formatBytes(freeBytes)} free`;
  if (freeBytes < leastFreeBytes) return failure(`${dir} has only ${free}`, `Free some space. Or: ${move}`);
  if (networked[type])
    return warning(`${dir} is on ${networked[type]}, where Temporal's database is slow and its locks may fail`, move);
  if (type === tmpfs) return warning(`${dir} is in memory, so a reboot will lose the list of runs`, move);
  return ok(`${dir} is on a local disk, with ${free}`);
}

/** Writes a fact as Longhaul writes them all, by fsync and a hard link. Returns what went wrong, if anything did. */
async function tryWriting(dir: string): Promise<string | undefined> {
  let scratch: string | undefined;
  try {
    scratch = mkdtempSync(join(dir, '.doctor-'));
    await createOnce(join(scratch, 'fact'), 'fact\n');
    return undefined;
  } catch (error) {
    const lacksLinks = (error as NodeJS.ErrnoException).syscall === 'link';
    return `${dir} ${lacksLinks ? 'has no hard links' : 'cannot be written'} (${errorCode(error) ?? messageOf(error)})`;
  } finally {
    if (scratch !== undefined) rmSync(scratch, { recursive: true, force: true });
  }
}
