import type { Word } from './macros.js';

/** Text that a POSIX shell reads back byte for byte. */
export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One shell word. As in W&B, a variable that is not set stands for its own name. */
export function quoteWord(word: Word): string {
  const parts = word.map((part) => {
    if (typeof part === 'string') return quote(part);
    return 'variable' in part ? `"\${${part.variable}-${part.variable}}"` : '"$(interpreter)"';
  });
  return parts.join('') || "''";
}
