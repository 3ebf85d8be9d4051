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
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { formatJson } from '../domain/json.js';
import { checkInSight, FolderAway } from './held-folders.js';

const sync = promisify(fsync);

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export class DamagedRecord extends Error {}

export interface Fact {
  path: string;
  text: string | Uint8Array;
  mode?: number;
}

/** Publishes a fact, whole and synced, unless the file exists. Says whether this call made it. */
export async function createOnce(path: string, text: Fact['text'], mode?: number): Promise<boolean> {
  return !existsSync(path) && (await createInOrder([{ path, text, mode }])) === 1;
}

/** Publishes facts in order, up to the first whose file exists, and says how many. They wait for the disk together. */
export async function createInOrder(facts: readonly Fact[]): Promise<number> {
  const drafts = facts.map((fact) => ({ ...fact, draft: draftOf(fact.path) }));
  let count = 0;
  try {
    for (const result of await Promise.allSettled(drafts.map(writeDraft)))
      if (result.status === 'rejected') throw result.reason;
    for (const { draft, path } of drafts) {
      if (!publish(draft, path)) break;
      count++;
    }
  } finally {
    for (const { draft } of drafts) unlessAbsent(() => unlinkSync(draft));
  }
  await Promise.all(facts.slice(0, count).map(({ path }) => flush(dirname(path))));
  return count;
}

async function writeDraft({ path, draft, text, mode }: Fact & { draft: string }): Promise<void> {
  await makeFolder(dirname(path));
  try {
    await flushAfter(openSync(draft, 'wx', mode), (descriptor) => writeFileSync(descriptor, text));
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
}

/** `link` fails on an existing name, on NFS too. There it may also say so of a link that it has just made. */
function publish(draft: string, path: string): boolean {
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return statSync(draft).nlink > 1;
    throw Object.assign(error as Error, { path });
  }
}

/** Records a fact and returns it, or returns the one that was recorded first. */
export async function recordOnce<T>(path: string, fact: T): Promise<T> {
  return (await createOnce(path, `${formatJson(fact, 2)}\n`)) ? fact : (readRecord<T>(path) as T);
}

/** Replaces a file that can be rebuilt. Readers see the old text or the new, but a power cut may leave neither unless it is flushed. */
export function replaceFile(
  path: string,
  text: string | Uint8Array,
  options: { flush?: boolean; mode?: number } = {},
): void {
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
  checkInSight(`${path}/`);
  await makeFolder(dirname(path));
  checkInSight(`${path}/`);
  mkdirSync(path, { recursive: true, mode });
  await flush(dirname(path));
}

const dueFlushes = new Map<string, Promise<void>>();

/** The changes that one turn of work makes to a folder share one sync. */
function flush(folder: string): Promise<void> {
  const due =
    dueFlushes.get(folder) ??
    nextTurn().then(() => {
      dueFlushes.delete(folder);
      return flushAfter(openSync(folder, 'r'));
    });
  dueFlushes.set(folder, due);
  return due;
}

/** Only the sync waits for the disk. The calls around it take less time than handing them to another thread would. */
async function flushAfter(descriptor: number, write?: (descriptor: number) => void): Promise<void> {
  try {
    write?.(descriptor);
    await sync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function isDraft(name: string): boolean {
  return /^\..+\.[\da-f]{12}\.draft$/.test(name);
}

export function draftOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.${randomUUID().slice(-12)}.draft`);
}

/** Only absence is an answer. Any other fault is thrown, since not knowing must never read as "not there". */
export function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** Unlike `existsSync`, it does not take a fault for absence. */
export function exists(path: string): boolean {
  return lookAt(path, () => statSync(path, { throwIfNoEntry: false })) !== undefined;
}

/** Nothing is absent from a folder that is away. */
function lookAt<T>(path: string, read: () => T): T | undefined {
  const found = unlessAbsent(read);
  if (found === undefined) checkInSight(path);
  return found;
}

export function readText(path: string): string | undefined {
  // Most looks find nothing, and this way of learning so builds no error.
  return lookAt(path, () => statSync(path, { throwIfNoEntry: false }) && readFileSync(path, 'utf8'));
}

export function listFolder(path: string): string[] {
  return lookAt(path, () => readdirSync(path))?.filter((name) => !isDraft(name)) ?? [];
}

export function readRecord<T>(path: string): T | undefined {
  const text = readText(path);
  return text === undefined ? undefined : parseJson<T>(path, text);
}

/** For records that hold metrics, where "NaN" and "Infinity" stand for the numbers. */
export function readMetricRecord<T>(path: string): T | undefined {
  const text = readText(path);
  const revive = (_name: string, value: unknown): unknown =>
    value === 'NaN' || value === 'Infinity' || value === '-Infinity' ? Number(value) : value;
  return text === undefined ? undefined : parseJson<T>(path, text, /NaN|Infinity/.test(text) ? revive : undefined);
}

/** The parser's own error would quote the text, which may be a secret. */
function parseJson<T>(path: string, text: string, revive?: Parameters<JSON['parse']>[1]): T {
  try {
    return JSON.parse(text, revive) as T;
  } catch {
    throw new DamagedRecord(`${path} is damaged: it is not JSON. Mend it, or restore it from a backup.`);
  }
}

/** A cache that is missing or torn is simply absent. */
export function readCache<T>(path: string): T | undefined {
  try {
    return readRecord<T>(path);
  } catch (error) {
    if (error instanceof FolderAway) throw error;
    return undefined;
  }
}
