import { dirname, join } from 'node:path';
import { UserError } from '../domain/errors.js';
import { checkKey, checkRunName, type AttemptRef } from '../domain/jobs/keys.js';
import { formatPythonJson, parsePythonJson } from '../domain/json.js';
import { checkSpec, type Kind, type Spec, type SpecOf } from '../domain/spec/index.js';
import { naturalOrder } from '../domain/text.js';
import type { ValueMap } from '../domain/values.js';
import { AttemptFiles } from './attempt.js';
import { listFolder, readText } from './files.js';
import { Journal } from './journal.js';

export const formatVersion = 1;

/** What is fixed when a run starts. */
export interface RunRecord {
  format: number;
  id: string;
  name: string;
  createdAt: string;
  specPath: string;
  /** What `--set` was given. */
  overrides: string[];
  /** For a sweep whose spec has no seed. */
  seed: number;
  /** For a spec that gives none. */
  concurrency: number;
  /** Never trust a file's size, times and inode in place of hashing it. */
  rehash: boolean;
  /** The spec with its overrides. */
  document: ValueMap;
}

/** A run's folder. docs/run-folder.md describes every file in it. */
export class RunFolder<S extends Spec = Spec> {
  readonly journal: Journal;

  constructor(
    readonly dir: string,
    readonly record: RunRecord,
    readonly spec: S,
  ) {
    this.journal = new Journal(this.path('events'));
  }

  static open(dir: string): RunFolder | undefined {
    const path = join(dir, 'run.json');
    const text = readText(path);
    if (text === undefined) return undefined;
    const record = parseRecord(text, path);
    return new RunFolder(dir, record, checkSpec(record.document, path));
  }

  get name(): string {
    return this.record.name;
  }

  get id(): string {
    return this.record.id;
  }

  get specDir(): string {
    return dirname(this.record.specPath);
  }

  /** Where commands run. */
  get workDir(): string {
    return this.spec.jobs.some((job) => job.snapshot.length > 0) ? this.path('snapshot') : this.specDir;
  }

  as<K extends Kind>(kind: K): RunFolder<SpecOf<K>> {
    if (this.spec.kind !== kind)
      throw new UserError(`${this.name} is of kind ${this.spec.kind}, and only a run of kind ${kind} can do that.`);
    return this as unknown as RunFolder<SpecOf<K>>;
  }

  path(...steps: string[]): string {
    return join(this.dir, ...steps);
  }

  jobPath(key: string, ...steps: string[]): string {
    return this.path('jobs', checkKey(key), ...steps);
  }

  attempt(ref: AttemptRef): AttemptFiles {
    if (!Number.isSafeInteger(ref.attempt) || ref.attempt < 1) throw new UserError('Attempts count from 1.');
    return new AttemptFiles(ref.key, ref.attempt, this.jobPath(ref.key));
  }

  /** The job's attempts so far, in order. */
  attempts(key: string): AttemptFiles[] {
    const numbers = listFolder(this.jobPath(key)).map((file) =>
      Number(/^attempt-(\d+)\.(sh|json)$/.exec(file)?.[1] ?? 0),
    );
    return Array.from({ length: numbers.reduce((a, b) => Math.max(a, b), 0) }, (_, index) =>
      this.attempt({ key, attempt: index + 1 }),
    );
  }

  /** The keys of the jobs that have an attempt, at or under `key`, in natural order. */
  jobKeys(key?: string): string[] {
    const names = listFolder(key === undefined ? this.path('jobs') : this.jobPath(key));
    if (key !== undefined && names.some((name) => name.startsWith('attempt-1.'))) return [key];
    const inner = names.filter((name) => name !== 'out' && !name.includes('.')).sort(naturalOrder);
    return inner.flatMap((name) => this.jobKeys(key === undefined ? name : `${key}/${name}`));
  }
}

/** The spec goes in as Python's JSON, which keeps `1.0` a float. */
export function formatRecord({ document, ...plain }: RunRecord): string {
  const entries = Object.entries(document).map(
    ([key, value]) => `    ${JSON.stringify(key)}: ${formatPythonJson(value)}`,
  );
  return `${JSON.stringify(plain, null, 2).slice(0, -2)},\n  "document": {\n${entries.join(',\n')}\n  }\n}\n`;
}

function parseRecord(text: string, path: string): RunRecord {
  let parsed: ValueMap;
  try {
    parsed = parsePythonJson(text) as ValueMap;
    // The folder may be someone else's, and these two become file names.
    checkRunName(parsed.name);
    checkRunName(parsed.id);
  } catch {
    throw new UserError(`${path} is damaged. Restore it from a backup, or start the run anew in another folder.`);
  }
  const [format, seed, concurrency] = [parsed.format, parsed.seed, parsed.concurrency].map(Number);
  if (format !== formatVersion) {
    throw new UserError(`${path} is not in a format that this Longhaul reads (${formatVersion}). Upgrade Longhaul.`);
  }
  return { ...parsed, format, seed, concurrency } as unknown as RunRecord;
}

/** Keeps one `T` for each open run folder. */
export function perRun<S extends Spec, T>(create: (run: RunFolder<S>) => T): (run: RunFolder<S>) => T {
  const made = new WeakMap<RunFolder<S>, T>();
  return (run) => {
    if (!made.has(run)) made.set(run, create(run));
    return made.get(run) as T;
  };
}
