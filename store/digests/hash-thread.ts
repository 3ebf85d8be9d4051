import { hashFile } from './hash.js';

/** `progress` holds the bytes that all threads have hashed so far. */
export default function hashAll({ paths, progress }: { paths: string[]; progress: BigInt64Array }): [string, string][] {
  return paths.map((path) => [path, hashFile(path, (count) => Atomics.add(progress, 0, BigInt(count)))]);
}
