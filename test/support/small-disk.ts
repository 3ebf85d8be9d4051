import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { execa } from 'execa';

/** A file system that a test can fill. In a namespace of its own it needs no root, and /proc lets others reach it. */
export function useSmallDisk(lab, megabytes) {
  const mountPoint = join(lab.dir, 'small');
  let holder;
  const disk = {
    path: (name) => `/proc/${holder.pid}/root${mountPoint}/${name}`,
    fill: () =>
      expect(() => writeFileSync(disk.path('filler'), Buffer.alloc(megabytes * 2 ** 20 + 1))).toThrow('ENOSPC'),
    free: () => rmSync(disk.path('filler')),
  };
  beforeAll(async () => {
    mkdirSync(mountPoint);
    const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && exec cat`;
    holder = execa('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, mountPoint]);
    await Promise.race([once(holder.stdout, 'data'), holder]);
  });
  afterAll(() => holder.stdin.end() && holder);
  return disk;
}
