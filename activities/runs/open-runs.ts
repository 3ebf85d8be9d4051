import { statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { UserError } from '../../domain/errors.js';
import { noticesSuffix } from '../../domain/notices.js';
import { NoticeFolder, noticeFolderOf } from '../../kinds/notices.js';
import { unlessAbsent } from '../../store/files.js';
import { FolderAway, holdFolder, releaseFolder } from '../../store/held-folders.js';
import type { Home } from '../../store/home.js';
import type { RunFolder } from '../../store/run-folder.js';
import { Watcher } from '../jobs/watcher.js';

export interface OpenRun {
  run: RunFolder;
  watcher: Watcher;
  launches: LimitFunction;
}

/** The runs that this worker has in hand. A name from Temporal becomes a folder only through the private list of runs. */
export class OpenRuns {
  private readonly byName = new Map<string, OpenRun & { stamp: string }>();
  private readonly waits = new Map<AbortController, string>();

  constructor(private readonly home: Home) {}

  get(name: string): OpenRun {
    const stamp = this.stampOf(ownerOf(name));
    const known = this.byName.get(name);
    if (known?.stamp === stamp && !(known.run instanceof NoticeFolder && known.run.isOutdated)) return known;
    known?.watcher.retire();
    const run = this.open(name);
    holdFolder(run instanceof NoticeFolder ? run.owner.dir : run.dir);
    const opened = { run, watcher: new Watcher(this.home, run), launches: pLimit(1), stamp };
    this.byName.set(name, opened);
    return opened;
  }

  /**
   * Runs an activity that only waits. It would hear that it is no longer wanted only at its next heartbeat, minutes on,
   * so `endWaits` ends it. One that is still wanted is simply tried again.
   */
  async wait<T>(name: string, cancelled: AbortSignal, activity: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const wait = new AbortController();
    cancelled.addEventListener('abort', () => wait.abort());
    this.waits.set(wait, name);
    return activity(wait.signal).finally(() => this.waits.delete(wait));
  }

  endWaits(name: string): void {
    for (const [wait, run] of this.waits) if (run === name) wait.abort();
  }

  forget(name: string): void {
    this.endWaits(name);
    const dir = this.home.folderOf(ownerOf(name));
    if (dir !== undefined) releaseFolder(dir);
    this.byName.delete(name);
  }

  private open(name: string): RunFolder {
    const owner = this.home.getRun(ownerOf(name));
    const run = owner.name === name ? owner : noticeFolderOf(owner);
    if (run === undefined) throw new UserError(`${owner.name} has no notify command.`);
    return run;
  }

  /** Changes when the folder is deleted and another run takes the name. */
  private stampOf(name: string): string {
    const dir = this.home.folderOf(name);
    const record = dir === undefined ? undefined : unlessAbsent(() => statSync(join(dir, 'run.json')));
    if (dir !== undefined && record === undefined) throw new FolderAway(dir);
    return `${dir}:${record?.ino}:${record?.mtimeMs}`;
  }
}

function ownerOf(name: string): string {
  return String(name).endsWith(noticesSuffix) ? name.slice(0, -noticesSuffix.length) : name;
}
