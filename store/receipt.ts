import { existsSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { UserError } from '../domain/errors.js';
import { formatJson } from '../domain/json.js';
import { mismatches, type Digests } from '../domain/lock-file.js';
import { lastValues } from '../domain/metrics/stats.js';
import { totalUsage, usageCells, type Usage } from '../domain/usage.js';
import type { Value } from '../domain/values.js';
import { digestFiles, type DigestOptions } from './digests/digest-files.js';
import { digestPinned, frozenLockPath, readFrozenLock } from './digests/pins.js';
import { readRecord, recordOnce, replaceFile } from './files.js';
import type { RunFolder } from './run-folder.js';
import { specCopyPath } from './spec-file.js';
import { latestVerdict, wasCleaned } from './units.js';
import { usageOfJob } from './usage.js';

/** What a run did, from what, for a reviewer. Paths in `inputs` start at the spec's folder, those in `outputs` at the run's. */
export interface Receipt {
  name: string;
  kind: string;
  id: string;
  spec: string;
  overrides: string[];
  startedAt: string;
  notes?: Value;
  /** Each later revision of the spec, and the keys that it changed. */
  amendments?: { revision: number; at?: string; keys: string[] }[];
  usage: Usage;
  lockSha256?: string;
  inputs: Record<string, string>;
  jobs: {
    key: string;
    argv?: string[];
    attempts: number;
    /** Over all of its attempts. */
    seconds: number;
    gpuHours: number;
    /** Of the last. */
    startedAt?: string;
    endedAt: string;
    metrics: Record<string, number>;
  }[];
  outputs: Record<string, string>;
}

/** What a kind adds to its receipt. Its `outputs` are checked with the jobs'. */
export type ReceiptFacts = object & Partial<Pick<Receipt, 'outputs'>>;

/** A job that declares its `outputs` had them digested as it ended. For one that does not, all that it left counts. */
export async function digestOutputs(run: RunFolder, key: string): Promise<void> {
  const path = run.jobPath(key, 'outputs.json');
  if (latestVerdict(run, key)?.outputs !== undefined || existsSync(path)) return;
  await recordOnce(path, Object.fromEntries(await digestFiles(run.jobPath(key, 'out'), ['.'])));
}

/** The receipt only gathers facts that were each written once, so writing it again changes nothing. */
export function writeReceipt(run: RunFolder, factsAt?: (endedAt: number) => ReceiptFacts | undefined): void {
  const usage = new Map(run.jobKeys().map((key) => [key, usageOfJob(run, key)]));
  const succeeded = [...usage.keys()].flatMap((key) => {
    const verdict = latestVerdict(run, key);
    return verdict?.outcome === 'succeeded' ? [{ key, ...verdict }] : [];
  });
  const outputs = succeeded.flatMap(({ key, outputs }) =>
    Object.entries(outputs ?? readRecord<Record<string, string>>(run.jobPath(key, 'outputs.json')) ?? {}).map(
      ([path, digest]): [string, string] => [relative(run.dir, run.jobPath(key, 'out', path)), digest],
    ),
  );
  const lock = readFrozenLock(run);
  const time = (ms: number): string => new Date(ms).toISOString();
  const { outputs: others, ...facts } = factsAt?.(succeeded.at(-1)?.endedAt ?? 0) ?? {};
  const amendments = run.journal.amendments.map(({ revision, at }) => {
    return { revision, at, keys: (run.asOf(revision).record.changes ?? []).map(({ key }) => key) };
  });
  const receipt: Receipt = {
    name: run.name,
    kind: run.spec.kind,
    id: run.id,
    spec: run.record.specPath,
    overrides: run.record.overrides,
    startedAt: run.record.createdAt,
    notes: run.spec.notes,
    amendments: amendments.length > 0 ? amendments : undefined,
    usage: totalUsage(usage.values()),
    lockSha256: lock?.digest,
    inputs: Object.fromEntries(lock?.files ?? []),
    ...facts,
    jobs: succeeded.map(({ key, argv, startedAt, endedAt, metrics }) => ({
      key,
      argv,
      attempts: run.attempts(key).length,
      ...usageCells(usage.get(key)),
      startedAt: startedAt === undefined ? undefined : time(startedAt),
      endedAt: time(endedAt),
      metrics: lastValues(metrics),
    })),
    outputs: { ...Object.fromEntries(outputs), ...others },
  };
  replaceFile(run.path('receipt.json'), `${formatJson(receipt, 2)}\n`, { flush: true });
}

export function readReceipt(run: RunFolder): Receipt | undefined {
  return readRecord(run.path('receipt.json'));
}

/** Hashes every file that the receipt names, trusting no cache, and says what differs. */
export async function checkReceipt(
  run: RunFolder,
  options: DigestOptions,
): Promise<{ files: number; problems: string[]; cleaned: string[] }> {
  const receipt = readReceipt(run);
  if (receipt === undefined)
    throw new UserError(
      `${run.name} has no receipt. A run writes one as it completes; a sweep only with pin or outputs.`,
    );
  const expected: Digests = new Map(Object.entries({ ...receipt.inputs, ...receipt.outputs }));
  const found = new Map([
    ...(await digestPinned(run.workDir, run.record.specPath, run.spec, options)),
    ...(await digestFiles(run.dir, Object.keys(receipt.outputs), options)),
  ]);
  if (receipt.lockSha256 !== undefined) {
    const [specName, lockName] = [basename(run.record.specPath), basename(frozenLockPath(run))];
    expected.set(lockName, receipt.lockSha256);
    for (const entry of await digestFiles(run.dir, [lockName])) found.set(...entry);
    // An amended run has left its spec's file behind, and what was pinned is its copy.
    const [folder, name] = run.revision > 1 ? [run.dir, basename(specCopyPath(run))] : [run.specDir, specName];
    for (const [, digest] of await digestFiles(folder, [name])) found.set(specName, digest);
  }
  const cleaned = Object.keys(receipt.outputs).filter((path) => {
    const unit = /^jobs\/([^/]+)\//.exec(path)?.[1];
    return !found.has(path) && unit !== undefined && wasCleaned(run, unit);
  });
  for (const path of cleaned) expected.delete(path);
  return { files: expected.size, problems: mismatches(expected, found), cleaned };
}
