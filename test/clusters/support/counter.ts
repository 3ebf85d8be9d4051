import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Counts to `total`, ten steps an allocation, and then waits to be told to go. It saves its place only then, and exits
 * with 0, so a warning that does not come loses steps and an interruption that passes for success ends the count short.
 */
export function counter(total) {
  const script = `
    trap 'echo $n >"$LONGHAUL_OUT/place"; exit 0' USR1 TERM
    n=$(cat "$LONGHAUL_OUT/place" 2>/dev/null || echo 0)
    for step in 1 2 3 4 5 6 7 8 9 10; do n=$((n + 1)); echo "step $n"; done
    [ $n -lt ${total} ] || exit 0
    touch "$LONGHAUL_OUT/waiting"
    while [ -e "$LONGHAUL_OUT" ]; do sleep 0.1 & wait; done`;
  return ['sh', '-c', script];
}

export async function stepsLogged(lab, project) {
  const { stdout } = await lab.cli(['logs', project.name]);
  return [...stdout.matchAll(/^step (\d+)$/gm)].map(([, step]) => Number(step));
}

export const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** Where a job's first attempt runs. */
export function firstAttempt(project, key = 'job') {
  const stem = join(project.runDir, 'jobs', key, 'attempt-1');
  return { script: `${stem}.sh`, schedulerId: /^scheduler_id=(.*)$/m.exec(readFileSync(`${stem}.claim`, 'utf8'))[1] };
}
