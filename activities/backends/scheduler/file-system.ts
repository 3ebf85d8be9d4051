import { statfsSync } from 'node:fs';
import { unlessAbsent } from '../../../store/files.js';
import { perRun, type RunFolder } from '../../../store/run-folder.js';
import type { Batch } from '../backend.js';

/** ext4, XFS, Btrfs, ZFS, tmpfs and overlayfs, as statfs names them. */
const localDisks = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0x01021994, 0x794c7630];

/** An NFS client may go by what it has cached of a folder for a minute. The host that holds the disk caches nothing. */
const usualLag = perRun((run) => {
  const fileSystem = unlessAbsent(() => statfsSync(run.dir)) ?? statfsSync(run.specDir);
  return localDisks.includes(fileSystem.type) ? 5 : 90;
});

/** How long a file written on one host may take to show on another. */
export function lagSeconds(run: RunFolder, { settings: { backend } }: Batch): number {
  return (backend.type === 'local' ? undefined : backend.lag) ?? usualLag(run);
}
