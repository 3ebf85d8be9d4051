import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Puts a shell script in `folder` in a program's place, and returns an environment that finds it. */
export function standIn(folder, program, script) {
  writeFileSync(join(folder, program), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { PATH: folder };
}
