import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../store/files.js';

/** Ticks just before each fault. Jobs last one to four ticks, so however slow the host, faults fall where they end and begin. */
export class Clock {
  ticks = 0;

  constructor(dir, seed) {
    this.path = join(dir, 'clock');
    // `$1` is the job's key and attempt.
    const draw = `$(echo "${seed} $1" | cksum | cut -d ' ' -f 1)`;
    const until = `[ -n "$last" ] || last=$((now + 1 + ${draw} % 4)); [ "$now" -lt "$last" ]`;
    this.wait = `last=; while read now <${this.path} && { ${until}; }; do sleep 0.2; done 2>/dev/null`;
    this.tick();
  }

  tick() {
    replaceFile(this.path, `${++this.ticks}\n`);
  }

  /** No job waits after this. */
  stop() {
    rmSync(this.path);
  }
}
