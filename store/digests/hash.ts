import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';

const chunk = Buffer.allocUnsafe(1024 * 1024);

/** Blocks its thread, and takes one chunk of memory whatever the file's size. */
export function hashFile(path: string, onBytes?: (count: number) => void): string {
  const hash = createHash('sha256');
  const descriptor = openSync(path, 'r');
  try {
    for (let count; (count = readSync(descriptor, chunk)) > 0; onBytes?.(count)) hash.update(chunk.subarray(0, count));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

export function hashText(text: string | Uint8Array): string {
  return createHash('sha256').update(text).digest('hex');
}
