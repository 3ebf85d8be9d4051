import { once } from 'node:events';
import type { BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import pMap from 'p-map';
import type { Digests } from '../../domain/lock-file.js';
import { walkFiles } from '../walk.js';
import type { HashWork } from './hash-thread.js';
import { hashFile } from './hash.js';

/** Digests by absolute path, each with the size, times and inode that the file had. */
export type KnownDigests = Record<string, { stamp: string; digest: string }>;

export interface DigestOptions {
  /** Files that match an entry are not read, and files that are read get one. */
  known?: KnownDigests;
  onProgress?: (bytesDone: number, bytesInAll: number) => void;
}

const mostThreads = 4;
/** Below these, starting threads takes longer than hashing. */
const worthThreads = { bytes: 8 * 1024 * 1024, files: 500 };

/** The digest of every file at or under `paths`, by its path from `root`. */
export async function digestFiles(
  root: string,
  paths: readonly string[],
  { known = {}, onProgress }: DigestOptions = {},
): Promise<Digests> {
  const startedAt = Date.now();
  const describe = async (path: string): Promise<{ path: string; absolute: string; stats: BigIntStats }> => {
    const absolute = resolve(root, path);
    return { path, absolute, stats: await stat(absolute, { bigint: true }) };
  };
  const files = await pMap(await walkFiles(root, paths), describe, { concurrency: 32 });
  const stale = files.filter(({ absolute, stats }) => known[absolute]?.stamp !== stampOf(stats));
  // Largest first, so that the threads finish together.
  stale.sort((a, b) => Number(b.stats.size - a.stats.size));
  const bytes = stale.reduce((sum, { stats }) => sum + Number(stats.size), 0);
  const hashed = await hashAll(
    stale.map(({ absolute }) => absolute),
    bytes,
    onProgress,
  );

  for (const { absolute, stats } of stale) {
    if (hasSettled(stats, startedAt))
      known[absolute] = { stamp: stampOf(stats), digest: hashed.get(absolute) as string };
  }
  return new Map(
    files.map(({ path, absolute }) => [path, hashed.get(absolute) ?? (known[absolute]?.digest as string)]),
  );
}

function stampOf({ size, mtimeNs, ctimeNs, ino }: BigIntStats): string {
  return `${size}:${mtimeNs}:${ctimeNs}:${ino}`;
}

/** A file written within the clock's last tick could change again and keep its times. */
function hasSettled({ ctimeNs, ctimeMs }: BigIntStats, now: number): boolean {
  const tickMs = ctimeNs % 1_000_000_000n === 0n ? 2000 : 20;
  return Number(ctimeMs) < now - tickMs;
}

async function hashAll(paths: string[], bytes: number, onProgress: DigestOptions['onProgress']): Promise<Digests> {
  if (bytes < worthThreads.bytes && paths.length < worthThreads.files)
    return new Map(paths.map((path) => [path, hashFile(path)]));

  const work: HashWork = { paths, counters: new BigInt64Array(new SharedArrayBuffer(16)) };
  const threads = Array.from(
    { length: Math.min(mostThreads, availableParallelism(), paths.length) },
    () => new Worker(new URL('./hash-thread.js', import.meta.url), { workerData: work }),
  );
  const ticker = setInterval(() => onProgress?.(Number(Atomics.load(work.counters, 1)), bytes), 200);
  try {
    const messages = await Promise.all(threads.map((thread) => once(thread, 'message')));
    onProgress?.(bytes, bytes);
    return new Map(messages.flatMap(([digests]) => digests as [string, string][]));
  } finally {
    clearInterval(ticker);
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}
