import { execFileSync } from 'node:child_process';

/** The words that a real shell makes of each line. One shell reads them all. */
export function wordsInShell(lines, env = {}) {
  const input = lines.map((line) => `set -- ${line}\nprintf '%s\\0' $# "$@"\n`).join('');
  const printed = execFileSync('/bin/sh', { input, env, encoding: 'utf8' }).split('\0');
  return lines.map(() => printed.splice(0, 1 + Number(printed[0])).slice(1));
}
