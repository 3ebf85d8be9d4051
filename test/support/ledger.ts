import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './until.js';

/** A file that the jobs write themselves, so that what ran is judged without trusting Longhaul's own records. */
export class Ledger {
  constructor(dir) {
    this.dir = dir;
    this.path = join(dir, 'ledger');
  }

  /**
   * A command that notes its start and end under `id`, and runs `work` between them.
   * With `gated`, it first waits until the test calls `open(id)` or `open()`, so that no test depends on timing.
   */
  command(id, { work = 'echo loss=1', gated = false } = {}) {
    const wait = gated
      ? 'until [ -e "$0.open" ] || [ -e "$0.open-$1" ]; do [ -e "$0" ] || exit 9; sleep 0.05; done; '
      : '';
    return [
      'sh',
      '-c',
      `echo "start $1 $$" >>"$0"; ${wait}( ${work} ); code=$?; echo "end $1 $$" >>"$0"; exit $code`,
      this.path,
      id,
    ];
  }

  open(id) {
    writeFileSync(id === undefined ? `${this.path}.open` : `${this.path}.open-${id}`, '');
  }

  entries() {
    const lines = existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => line.split(' ')).map(([event, id, pid]) => ({ event, id, pid: Number(pid) }));
  }

  starts() {
    return this.entries().flatMap(({ event, id }) => (event === 'start' ? [id] : []));
  }

  ends() {
    return this.entries().flatMap(({ event, id }) => (event === 'end' ? [id] : []));
  }

  pidOf(id) {
    return this.entries().findLast((entry) => entry.id === id).pid;
  }

  mostAtOnce(isCounted = () => true) {
    let [now, most] = [0, 0];
    for (const { event } of this.entries().filter(({ id }) => isCounted(id)))
      most = Math.max(most, (now += event === 'start' ? 1 : -1));
    return most;
  }

  untilStarted(count) {
    return until(`${count} jobs have started`, () => this.starts().length >= count);
  }

  untilEnded(count) {
    return until(`${count} jobs have ended`, () => this.ends().length >= count);
  }
}
