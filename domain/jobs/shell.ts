import type { Word } from './macros.js';

/** Text that a POSIX shell reads back byte for byte. */
export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

const unset = 'is not set. Export it before you start the run, or set it in setup';

/** One shell word. A variable that is not set ends the shell, before the command starts. */
export function quoteWord(word: Word, { unsetVariableIsName = false } = {}): string {
  const parts = word.map((part) => {
    if (typeof part === 'string') return quote(part);
    if (!('variable' in part)) return '"$(interpreter)"';
    return `"\${${part.variable}${unsetVariableIsName ? `-${part.variable}` : `?${unset}`}}"`;
  });
  return parts.join('') || "''";
}
