import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Json, KubernetesSettings } from '../../../domain/spec/backend.js';
import type { RunFolder } from '../../../store/run-folder.js';

type Storage = Record<'volumes' | 'volumeMounts', Json[]>;

/** The run's folders, and more shared memory than a container's 64 MB, which DataLoader's workers soon fill. */
export function storage(run: RunFolder, volume: KubernetesSettings['volume'], hasSharedMemory: boolean): Storage {
  const { volumes, volumeMounts } = runFolders(run, volume);
  if (hasSharedMemory) return { volumes, volumeMounts };
  return {
    volumes: [{ name: 'longhaul-shm', emptyDir: { medium: 'Memory' } }, ...volumes],
    volumeMounts: [{ name: 'longhaul-shm', mountPath: '/dev/shm' }, ...volumeMounts],
  };
}

/** Scripts name files by this host's paths, so a pod must see them at the same ones. */
function runFolders(run: RunFolder, volume: KubernetesSettings['volume']): Storage {
  const { claim, host_path, mount_path, sub_path } = volume ?? {};
  const cwds = run.spec.jobs.flatMap(({ cwd = '.' }) => (cwd.includes('${') ? [] : resolve(run.specDir, cwd)));
  const needed = [...new Set([run.specDir, run.dir, ...cwds])];
  const folders = needed.filter((folder) => !needed.some((outer) => folder.startsWith(`${outer}/`)));
  const sources = claim
    ? [{ at: mountPoint(run.specDir), source: { persistentVolumeClaim: { claimName: claim } } }]
    : (host_path ? [host_path] : folders).map((path) => ({ at: path, source: { hostPath: { path } } }));
  return {
    volumes: sources.map(({ source }, index) => ({ name: `longhaul-${index}`, ...source })),
    volumeMounts: sources.map(({ at }, index) => ({
      name: `longhaul-${index}`,
      mountPath: mount_path ?? at,
      ...(sub_path && { subPath: sub_path }),
    })),
  };
}

/** Where this host has mounted the file system that holds `folder`, or the folder itself if that is the root. */
function mountPoint(folder: string): string {
  const { dev } = statSync(folder);
  let top = folder;
  while (top !== '/' && statSync(dirname(top)).dev === dev) top = dirname(top);
  return top === '/' ? folder : top;
}
