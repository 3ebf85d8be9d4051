import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { attemptId, type AttemptRef } from '../domain/jobs/keys.js';
import type { Resources } from '../domain/spec/job-settings.js';
import { readOrStandIn, recordAnew } from './damage.js';
import { listFolder, readCache } from './files.js';
import type { RunFolder } from './run-folder.js';

/** One submission of attempts with the same settings. It is recorded before it is submitted. */
export interface BatchRecord {
  /** The scheduler's job has this name too. */
  name: string;
  attempts: AttemptRef[];
  resources: Resources;
  /** Of the spec that it was launched by, and is watched by. The run folder's first format has none. */
  revision?: number;
  createdAt: number;
}

/** The backend's answer. Without one, a batch may or may not have been submitted. */
export type Submission =
  | { handle: string }
  | { refusal: string }
  /** It was too large, and gives way to batches of this size. */
  | { splitInto: number };

/** Starts the name of every scheduler job of this run. */
export function batchPrefix(run: RunFolder): string {
  return `lh-${run.id}-`;
}

/** The same attempts always give the same name, which is short and plain enough for Kubernetes. */
export function nameBatch(run: RunFolder, attempts: readonly AttemptRef[]): string {
  const first = (attempts[0]?.key ?? '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 28)
    .replace(/-$/, '');
  const digest = createHash('sha256').update(attempts.map(attemptId).join(' ')).digest('hex');
  return `${batchPrefix(run)}${first}-${digest.slice(0, 10)}`;
}

export function recordBatch(
  run: RunFolder,
  attempts: readonly AttemptRef[],
  { resources, revision, createdAt }: Omit<BatchRecord, 'name' | 'attempts'>,
): Promise<BatchRecord> {
  const name = nameBatch(run, attempts);
  const refs = attempts.map(({ key, attempt }) => ({ key, attempt }));
  return recordAnew(run.path('live', `${name}.json`), { name, attempts: refs, resources, revision, createdAt });
}

export function liveBatchNames(run: RunFolder): string[] {
  return listFolder(run.path('live')).flatMap((file) =>
    file.endsWith('.json') ? [file.slice(0, -'.json'.length)] : [],
  );
}

export function readBatch(run: RunFolder, name: string): BatchRecord | undefined {
  return readOrStandIn<BatchRecord, undefined>(run.path('live', `${name}.json`), 'attempts', () => undefined);
}

export function readSubmission(run: RunFolder, name: string): Submission | undefined {
  return readCache(run.path('live', `${name}.submitted`));
}

export function recordSubmission(run: RunFolder, name: string, submission: Submission): Promise<Submission> {
  return recordAnew(run.path('live', `${name}.submitted`), submission);
}

/** The shell text by which a scheduler's task finds its attempt's script. */
export function taskListPath(run: RunFolder, name: string): string {
  return run.path('live', `${name}.tasks`);
}

export function removeBatch(run: RunFolder, name: string): void {
  for (const extension of ['json', 'submitted', 'tasks'])
    rmSync(run.path('live', `${name}.${extension}`), { force: true });
}

/** The batches of which some file is left, but no record that can be read. */
export function lostBatchNames(run: RunFolder): string[] {
  const names = new Set(listFolder(run.path('live')).map((file) => file.replace(/\.\w+$/, '')));
  return [...names].filter((name) => readBatch(run, name) === undefined);
}

/** The attempts that have been launched and have no verdict yet. */
export function liveAttempts(run: RunFolder): AttemptRef[] {
  const launched = liveBatchNames(run).flatMap((name) => readBatch(run, name)?.attempts ?? []);
  const distinct = new Map(launched.map((ref) => [attemptId(ref), ref]));
  return [...distinct.values()].filter((ref) => run.attempt(ref).verdict() === undefined);
}
