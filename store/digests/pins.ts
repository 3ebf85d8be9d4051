import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, normalize, resolve } from 'node:path';
import { UserError } from '../../domain/errors.js';
import { formatLock, mismatches, parseLock, type Digests } from '../../domain/lock-file.js';
import type { Spec } from '../../domain/spec/index.js';
import { decodeText } from '../encoding.js';
import { readCache, replaceFile, unlessAbsent } from '../files.js';
import type { Home } from '../home.js';
import type { RunFolder } from '../run-folder.js';
import type { SpecFile } from '../spec-file.js';
import { digestFiles, type DigestOptions, type KnownDigests } from './digest-files.js';
import { hashText } from './hash.js';

export interface PinOptions extends Pick<DigestOptions, 'onProgress'> {
  /** The digest that the lock file itself must have. */
  expect?: string;
  rehash?: boolean;
}

export class MismatchError extends UserError {
  constructor(lines: string[], remedy: string) {
    const more = lines.length > 10 ? [`... and ${lines.length - 10} more`] : [];
    super([...lines.slice(0, 10), ...more, remedy].join('\n'));
  }
}

export function pinnedPaths(spec: Spec): string[] {
  return [...new Set(spec.jobs.flatMap((job) => job.pin))];
}

export function lockPathOf(specPath: string): string {
  return `${specPath}.lock`;
}

/** A run goes by its own copy of the lock, so that pinning again cannot bless a change in the middle of it. */
export function frozenLockPath(run: RunFolder): string {
  return run.path('inputs.sha256');
}

export function readFrozenLock(run: RunFolder): { digest: string; files: Digests } | undefined {
  const bytes = unlessAbsent(() => readFileSync(frozenLockPath(run)));
  return bytes && { digest: hashText(bytes), files: parseLock(decodeText(bytes), frozenLockPath(run)) };
}

export async function writeLock(
  home: Home,
  file: SpecFile,
  options: PinOptions,
): Promise<{ path: string; sha256: string; files: number }> {
  const root = dirname(file.path);
  const missing = pinnedPaths(file.spec).find((path) => !existsSync(resolve(root, path)));
  if (missing !== undefined) throw new UserError(`pin names ${missing}, which is not in ${root}. Correct the path.`);
  const pinned = await digestWithCache(home, root, file.path, file.spec, options);
  const digests = new Map([[basename(file.path), hashText(file.bytes)], ...pinned]);
  const text = formatLock(digests);
  replaceFile(lockPathOf(file.path), text);
  return { path: lockPathOf(file.path), sha256: hashText(text), files: digests.size };
}

/** Checks a run that is about to start against its spec's lock, and returns the lock if it has one. */
export async function checkLock(
  home: Home,
  run: RunFolder,
  specDigest: string,
  options: PinOptions,
): Promise<Buffer | undefined> {
  const { specPath, rehash } = run.record;
  if (pinnedPaths(run.spec).length === 0 && options.expect === undefined) return undefined;
  const path = lockPathOf(specPath);
  const bytes = unlessAbsent(() => readFileSync(path));
  if (bytes === undefined) throw new UserError(`${path} does not exist. Write it with: longhaul pin ${specPath}`);
  checkExpected(path, hashText(bytes), options.expect);

  const found = await digestWithCache(home, run.specDir, specPath, run.spec, { ...options, rehash });
  const lines = mismatches(parseLock(decodeText(bytes), path), found.set(basename(specPath), specDigest));
  if (lines.length > 0)
    throw new MismatchError(lines, `Restore the files, or accept them with: longhaul pin ${specPath}`);
  return bytes;
}

export function checkExpected(lockPath: string, digest: string | undefined, expected: string | undefined): void {
  if (expected === undefined || expected.toLowerCase() === digest) return;
  const line = `${lockPath} has changed: expected ${expected}, found ${digest ?? 'no file'}`;
  throw new MismatchError([line], 'Restore the lock file that was reviewed, or correct --expect.');
}

/** Checks the files that a run's commands will use. The spec is left out, since the run has its own copy. */
export async function verifyPins(home: Home, run: RunFolder, options: PinOptions = {}): Promise<void> {
  if (pinnedPaths(run.spec).length === 0) return;
  const expected: Digests = readFrozenLock(run)?.files ?? new Map<string, string>();
  expected.delete(basename(run.record.specPath));
  const lines = mismatches(expected, await digestWithCache(home, run.workDir, run.record.specPath, run.spec, options));
  if (lines.length > 0) throw new MismatchError(lines, 'Restore the files as they were pinned, or start a new run.');
}

async function digestWithCache(
  home: Home,
  root: string,
  specPath: string,
  spec: Spec,
  options: PinOptions,
): Promise<Digests> {
  const cache = join(await home.privateFolder('digests'), `${hashText(specPath)}.json`);
  const known = (options.rehash ? undefined : readCache<KnownDigests>(cache)) ?? {};
  const before = JSON.stringify(known);
  const digests = await digestPinned(root, specPath, spec, { ...options, known });
  if (JSON.stringify(known) !== before) replaceFile(cache, JSON.stringify(known));
  return digests;
}

/** The files under `pin` as they are now, seen from `root`: the spec's folder or its snapshot. */
export async function digestPinned(
  root: string,
  specPath: string,
  spec: Spec,
  options: DigestOptions,
): Promise<Digests> {
  // A snapshot mirrors the spec's folder, but not what lies above it.
  const above = pinnedPaths(spec).filter((path) => normalize(path).split('/')[0] === '..');
  const within = pinnedPaths(spec).filter((path) => !above.includes(path));
  const digests = new Map([
    ...(await digestFiles(root, within, options)),
    ...(await digestFiles(dirname(specPath), above, options)),
  ]);
  for (const own of [specPath, lockPathOf(specPath)]) digests.delete(basename(own));
  return digests;
}
