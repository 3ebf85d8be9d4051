import type { BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pMap from 'p-map';
import { groupBy } from '../../domain/collections.js';
import type { Digests } from '../../domain/lock-file.js';
import { walkFiles } from '../walk.js';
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

  const { Tinypool } = await import('tinypool');
  const filename = new URL('./hash-thread.js', import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: 1, maxThreads: Math.min(mostThreads, availableParallelism()) });
  const progress = new BigInt64Array(new SharedArrayBuffer(8));
  const ticker = setInterval(() => onProgress?.(Number(Atomics.load(progress, 0)), bytes), 200);
  try {
    // Dealt out as cards are, so that many small files do not cost a message each.
    const hands = groupBy(paths.keys(), (index) => index % 64).map((hand) => hand.map((index) => paths[index]));
    const digests = await Promise.all(
      hands.map((paths) => pool.run({ paths, progress }) as Promise<[string, string][]>),
    );
    onProgress?.(bytes, bytes);
    return new Map(digests.flat());
  } finally {
    clearInterval(ticker);
    await pool.destroy();
  }
}
