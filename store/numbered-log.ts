import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { formatJson } from '../domain/json.js';
import { createOnce, readCache, readRecord, replaceFile } from './files.js';
import { checkInSight } from './held-folders.js';

const entriesPerFolder = 1000;
const entriesPerSnapshot = 200;

interface Layout<Entry = never> {
  pathOf: (number: number) => string;
  /** For a log that can do without an entry. */
  read?(number: number): Entry | undefined;
  /** Where to cache the state, which spares readers the whole past. */
  snapshot?: string;
}

/** For a log that may grow long, in a run's folder `dir`. */
export function inFolders(dir: string, name: string): Layout {
  const padded = (number: number, width: number): string => String(Math.floor(number)).padStart(width, '0');
  return {
    pathOf: (number) => join(dir, name, padded(number / entriesPerFolder, 3), `${padded(number, 6)}.json`),
    snapshot: join(dir, 'cache', `${name}.json`),
  };
}

/**
 * Numbered facts, each a file that is written once, and the state that they add up to. An entry is only ever added to
 * the state that it was decided on, so two writers cannot both act on one opening.
 */
export class NumberedLog<Entry, Saved, State extends { apply(entry: Entry): void }> {
  private readonly known: State;
  private count: number;

  constructor(
    private readonly layout: Layout<Entry>,
    restore: (saved?: Saved) => State,
  ) {
    const snapshot =
      layout.snapshot === undefined ? undefined : readCache<{ count: number; state: Saved }>(layout.snapshot);
    this.known = restore(snapshot?.state);
    this.count = snapshot?.count ?? 0;
  }

  state(): State {
    for (let next; (next = this.read(this.count + 1)); this.count++) this.known.apply(next);
    return this.known;
  }

  get length(): number {
    this.state();
    return this.count;
  }

  /** The entries that the last `state()` took in. */
  *newestFirst(): Generator<Entry> {
    for (let number = this.count; number > 0; number--) yield this.read(number) as Entry;
  }

  /** Records what `decide` makes of the state, if anything, and asks it again if another writer came first. */
  async append(decide: (state: State) => Entry | undefined): Promise<Entry | undefined> {
    for (;;) {
      const number = this.length + 1;
      const entry = decide(this.known);
      if (entry === undefined) return undefined;
      if (!(await createOnce(this.layout.pathOf(number), `${formatJson({ ...entry, at: new Date() })}\n`))) continue;
      if (number % entriesPerSnapshot === 0 && this.layout.snapshot) this.saveTo(this.layout.snapshot);
      return entry;
    }
  }

  private read(number: number): Entry | undefined {
    return this.layout.read ? this.layout.read(number) : readRecord(this.layout.pathOf(number));
  }

  private saveTo(path: string): void {
    checkInSight(path);
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, JSON.stringify({ count: this.length, state: this.known }));
  }
}
