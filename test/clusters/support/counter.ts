import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Counts to `total`, ten steps an allocation, and then waits to be told to go. It saves its place only then, and exits
 * with 0, so a warning that does not come loses steps and an interruption that passes for success ends the count short.
 */
export function counter(total) {
  const script = `
    trap 'warned=yes' USR1 TERM
    n=$(cat "$LONGHAUL_OUT/place" 2>/dev/null || echo 0)
    last=$((n + 10 < ${total} ? n + 10 : ${total}))
    while [ $n -lt $last ]; do n=$((n + 1)); echo "step $n"; done
    : >"$LONGHAUL_OUT/waiting"
    while [ $n -lt ${total} ] && [ -z "$warned" ] && [ -e "$LONGHAUL_OUT" ]; do sleep 0.1 & wait; done
    echo $n >"$LONGHAUL_OUT/place"`;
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
