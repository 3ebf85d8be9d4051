import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { execa } from 'execa';

/**
 * Two file systems that a test can fill: one for run folders, and one that is the lab's home. In a namespace of their
 * own they need no root. The lab's commands enter it, and /proc lets the test reach in.
 */
export function useSmallDisks(lab, megabytes) {
  let holder;
  const diskAt = (mountPoint, size) => {
    const path = (name) => join(`/proc/${holder.pid}/root`, mountPoint, name);
    return {
      path,
      mount: `mkdir -p ${mountPoint} && mount -t tmpfs -o size=${size}m,mode=700 tmpfs ${mountPoint}`,
      fill: () => expect(() => writeFileSync(path('filler'), Buffer.alloc(size * 2 ** 20 + 1))).toThrow('ENOSPC'),
      free: () => rmSync(path('filler')),
    };
  };
  const disks = { runs: diskAt(join(lab.dir, 'small'), megabytes.runs), home: diskAt(lab.home, megabytes.home) };
  beforeAll(async () => {
    const script = `${disks.runs.mount} && ${disks.home.mount} && echo mounted && exec cat`;
    holder = execa('unshare', ['--map-root-user', '--mount', 'sh', '-c', script]);
    await Promise.race([once(holder.stdout, 'data'), holder]);
    lab.prefix = ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'];
    lab.home = disks.home.path('');
  });
  afterAll(() => holder.stdin.end() && holder);
  return disks;
}
