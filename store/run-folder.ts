import { dirname, join } from 'node:path';
import { UserError } from '../domain/errors.js';
import { checkKey, type AttemptRef } from '../domain/jobs/keys.js';
import type { Kind, Spec, SpecOf } from '../domain/spec/index.js';
import { naturalOrder } from '../domain/text.js';
import { AttemptFiles } from './attempt.js';
import { listFolder, readText } from './files.js';
import { Journal } from './journal.js';
import { parseRecord, type Revision, type RunRecord } from './run-record.js';

/** A run's folder. docs/run-folder.md describes every file in it. */
export class RunFolder<S extends Spec = Spec> {
  readonly journal: Journal;
  /** By the keys of their amendments. The first has none. */
  private readonly revisions = new Map<string | undefined, Revision<S>>();

  constructor(
    readonly dir: string,
    record: RunRecord,
    spec: S,
  ) {
    this.journal = new Journal(this.path('events'));
    this.revisions.set(undefined, { record, spec });
  }

  static open(dir: string): RunFolder | undefined {
    const path = join(dir, 'run.json');
    const text = readText(path);
    if (text === undefined) return undefined;
    const { record, spec } = parseRecord(text, path);
    return new RunFolder(dir, record, spec);
  }

  /** It follows the journal, so work that must go by one spec throughout takes `asOf()` first. */
  get inForce(): Revision<S> {
    return this.revisionOf(this.journal.amendments.at(-1)?.key);
  }

  get record(): RunRecord {
    return this.inForce.record;
  }

  get spec(): S {
    return this.inForce.spec;
  }

  get revision(): number {
    return this.record.revision;
  }

  /** The same run, held to one revision of its spec. */
  asOf(revision = this.revision): this {
    if (revision === this.revision) return this.heldTo(this.inForce);
    // Another process may have launched a job by an amendment that this one has yet to see.
    if (revision > this.revision) this.journal.events();
    return this.heldTo(this.revisionOf(this.journal.amendments.findLast((event) => event.revision <= revision)?.key));
  }

  heldTo(revision: Revision<S>): this {
    return Object.create(this, { inForce: { value: revision } }) as this;
  }

  private revisionOf(key: string | undefined): Revision<S> {
    if (!this.revisions.has(key)) {
      const path = this.amendmentPath(key as string);
      this.revisions.set(key, parseRecord(readText(path) ?? '', path) as Revision<S>);
    }
    return this.revisions.get(key) as Revision<S>;
  }

  amendmentPath(key: string): string {
    return this.path('amendments', `${checkKey(key)}.json`);
  }

  get name(): string {
    return this.revisionOf(undefined).record.name;
  }

  get id(): string {
    return this.revisionOf(undefined).record.id;
  }

  get specDir(): string {
    return dirname(this.record.specPath);
  }

  /** The spec's folder, or its copy if `snapshot` names paths. */
  get workDir(): string {
    return this.spec.jobs.some((job) => job.snapshot.length > 0)
      ? this.path(checkKey(this.record.snapshot ?? 'snapshot'))
      : this.specDir;
  }

  as<K extends Kind>(kind: K): RunFolder<SpecOf<K>> {
    if (this.spec.kind !== kind) throw this.wrongKind(kind);
    return this as unknown as RunFolder<SpecOf<K>>;
  }

  wrongKind(wanted: string): UserError {
    const advice = 'steps' in this.spec ? ` Name one of its steps, as ${this.name}.STEP.` : '';
    return new UserError(
      `${this.name} is of kind ${this.spec.kind}, and only a run of kind ${wanted} can do that.${advice}`,
    );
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

/** Keeps one `T` for each open run folder, and makes another when its spec is amended. */
export function perRun<S extends Spec, T>(create: (run: RunFolder<S>) => T): (run: RunFolder<S>) => T {
  const made = new WeakMap<Revision<S>, T>();
  return (run) => {
    const { inForce } = run;
    if (!made.has(inForce)) made.set(inForce, create(run.heldTo(inForce)));
    return made.get(inForce) as T;
  };
}
