import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { formatJson } from '../domain/json.js';
import { createOnce, readCache, readRecord, replaceFile } from './files.js';
import type { RunFolder } from './run-folder.js';

const entriesPerFolder = 1000;
const entriesPerSnapshot = 200;

interface State<Entry, Saved> {
  apply(entry: Entry): void;
  toJSON(): Saved;
}

/**
 * Numbered facts, each written once, and the state that they add up to. An entry is only ever added to the state that
 * it was decided on, so two writers cannot both act on one opening. A cached snapshot spares readers the whole past.
 */
export class Chronicle<Entry, Saved, S extends State<Entry, Saved>> {
  private readonly known: S;
  private count: number;

  constructor(
    private readonly run: RunFolder,
    private readonly name: string,
    restore: (saved?: Saved) => S,
  ) {
    const snapshot = readCache<{ count: number; state: Saved }>(this.snapshotPath);
    this.known = restore(snapshot?.state);
    this.count = snapshot?.count ?? 0;
  }

  state(): S {
    for (let next; (next = readRecord<Entry>(this.pathOf(this.count + 1))); this.count++) this.known.apply(next);
    return this.known;
  }

  get length(): number {
    this.state();
    return this.count;
  }

  /** The entries that the last `state()` took in. */
  *newestFirst(): Generator<Entry> {
    for (let number = this.count; number > 0; number--) yield readRecord<Entry>(this.pathOf(number)) as Entry;
  }

  /** Records what `decide` makes of the state, if anything, and asks it again if another writer came first. */
  async append(decide: (state: S) => Entry | undefined): Promise<Entry | undefined> {
    for (;;) {
      const number = this.length + 1;
      const entry = decide(this.known);
      if (entry === undefined) return undefined;
      if (!(await createOnce(this.pathOf(number), `${formatJson({ ...entry, at: new Date() })}\n`))) continue;
      if (number % entriesPerSnapshot === 0) this.saveSnapshot();
      return entry;
    }
  }

  private saveSnapshot(): void {
    mkdirSync(dirname(this.snapshotPath), { recursive: true });
    replaceFile(this.snapshotPath, JSON.stringify({ count: this.length, state: this.known }));
  }

  private get snapshotPath(): string {
    return this.run.path('cache', `${this.name}.json`);
  }

  private pathOf(number: number): string {
    const folder = String(Math.floor(number / entriesPerFolder)).padStart(3, '0');
    return this.run.path(this.name, folder, `${String(number).padStart(6, '0')}.json`);
  }
}
