import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { formatJson } from '../domain/json.js';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/**
 * Publishes a fact, whole and synced, unless the file exists. Says whether this call made it.
 * `link` is used because it fails on an existing name, on NFS too.
 */
export async function createOnce(path: string, text: string | Uint8Array, mode?: number): Promise<boolean> {
  if (existsSync(path)) return false;
  await makeFolder(dirname(path));
  const draft = draftOf(path);
  try {
    writeFileSync(draft, text, { flag: 'wx', mode });
    await flush(draft);
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw Object.assign(error as Error, { path });
  } finally {
    unlessAbsent(() => unlinkSync(draft));
  }
  await flush(dirname(path));
  return true;
}

/** Records a fact and returns it, or returns the one that was recorded first. */
export async function recordOnce<T>(path: string, fact: T): Promise<T> {
  return (await createOnce(path, `${formatJson(fact, 2)}\n`)) ? fact : (readRecord<T>(path) as T);
}

/** Replaces a file that can be rebuilt. Readers see the old text or the new, but a power cut may leave neither unless it is flushed. */
export function replaceFile(path: string, text: string | Uint8Array, options: { flush?: boolean } = {}): void {
  const draft = draftOf(path);
  try {
    writeFileSync(draft, text, options);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw Object.assign(error as Error, { path });
  }
}

export async function makeFolder(path: string, mode?: number): Promise<void> {
  if (existsSync(path)) return;
  await makeFolder(dirname(path));
  mkdirSync(path, { recursive: true, mode });
  await flush(dirname(path));
}

/** Only this waits for the disk. The calls around it take less time than handing them to another thread would. */
async function flush(path: string): Promise<void> {
  const descriptor = openSync(path, 'r');
  await promisify(fsync)(descriptor).finally(() => closeSync(descriptor));
}

export function draftOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.${randomUUID().slice(-12)}.draft`);
}

/** Only absence is an answer. Any other fault is thrown, since not knowing must never read as "not there". */
export function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function readText(path: string): string | undefined {
  // Most looks find nothing, and this way of learning so builds no error.
  return unlessAbsent(() => statSync(path, { throwIfNoEntry: false }) && readFileSync(path, 'utf8'));
}

export function listFolder(path: string): string[] {
  return unlessAbsent(() => readdirSync(path))?.filter((name) => !name.endsWith('.draft')) ?? [];
}

export function readRecord<T>(path: string): T | undefined {
  const text = readText(path);
  return text === undefined ? undefined : (JSON.parse(text) as T);
}

/** For records that hold metrics, where "NaN" and "Infinity" stand for the numbers. */
export function readMetricRecord<T>(path: string): T | undefined {
  const text = readText(path);
  const revive = (_name: string, value: unknown): unknown =>
    value === 'NaN' || value === 'Infinity' || value === '-Infinity' ? Number(value) : value;
  return text === undefined ? undefined : (JSON.parse(text, /NaN|Infinity/.test(text) ? revive : undefined) as T);
}

/** A cache that is missing or torn is simply absent. */
export function readCache<T>(path: string): T | undefined {
  try {
    return readRecord<T>(path);
  } catch {
    return undefined;
  }
}
