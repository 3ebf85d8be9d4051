import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useScratch } from './scratch.js';

/** Stands in for `sleep`. In one of a wrapper's timers, a wait of 100 s or more lasts until the job says that it is over. */
const gatedSleep = `#!/bin/sh
PATH=\${PATH#*:}
seconds=$1
set -- $(tr '\\0' ' ' </proc/$PPID/cmdline)
[ "$3" = timer ] && [ "\${seconds%.*}" -ge 100 ] || exec sleep "$seconds"
until rm "\${2%.sh}.$5" 2>/dev/null; do [ -e "$2" ] || exit 1; sleep 0.05; done
`;

/** The variables under which a job's time limits fall due when it says so, however slow the host. */
export function useGatedLimits() {
  const dir = useScratch()();
  writeFileSync(join(dir, 'sleep'), gatedSleep, { mode: 0o755 });
  return { PATH: `${dir}:${process.env.PATH}` };
}

/** Shell text by which a job reaches its `timeout`, `wall-limit` or `budget`, and the second time the end of its grace. */
export const reach = (limit) => `touch "$LONGHAUL_OUT/../attempt-$LONGHAUL_ATTEMPT.${limit}"`;
