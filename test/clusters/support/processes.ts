import { readdirSync, readFileSync } from 'node:fs';

/** The processes whose command line has all of these words. Each search names a path of this test's own. */
export function processesWith(...words) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && words.every((word) => argvOf(name).includes(word)))
    .map(Number);
}

/** Runs `during` while a process of the lab's is stopped, as an overloaded daemon seems to be. */
export async function whileFrozen(pid, during) {
  process.kill(pid, 'SIGSTOP');
  try {
    await during();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
}

function argvOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
  } catch {
    return [];
  }
}
