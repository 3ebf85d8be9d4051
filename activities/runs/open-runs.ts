import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { Serial } from '../jobs/serial.js';
import { Watcher } from '../jobs/watcher.js';

export interface OpenRun {
  run: RunFolder;
  watcher: Watcher;
  launches: Serial;
}

/** The runs that this worker has in hand. A name from Temporal becomes a folder only through the private list of runs. */
export class OpenRuns {
  private readonly byName = new Map<string, OpenRun & { stamp: string }>();

  constructor(private readonly home: Home) {}

  get(name: string): OpenRun {
    const stamp = this.stampOf(name);
    const known = this.byName.get(name);
    if (known?.stamp === stamp) return known;
    const run = this.home.getRun(name);
    const opened = { run, watcher: new Watcher(this.home, run), launches: new Serial(), stamp };
    this.byName.set(name, opened);
    return opened;
  }

  forget(name: string): void {
    this.byName.delete(name);
  }

  /** Changes when the folder is deleted and another run takes the name. */
  private stampOf(name: string): string {
    const dir = this.home.folderOf(name);
    const record = dir === undefined ? undefined : statSync(join(dir, 'run.json'), { throwIfNoEntry: false });
    return `${dir}:${record?.ino}:${record?.mtimeMs}`;
  }
}
