import { split } from 'shlex';
import { FieldError } from './fields.js';

/** What a word is made of: a quoted or escaped piece, or one bare character. */
const piece = /\$'(?:[^'\\]|\\.)*'|'[^']*'|\$?"(?:[^"\\]|\\.)*"|\\.|./gs;

/** The words that a shell would make of a line, with nothing expanded. */
export function splitCommandLine(line: string): string[] {
  const words: string[][] = [[]];
  for (const [written] of line.matchAll(piece)) {
    if (/^[ \t\r\n]$/.test(written)) words.push([]);
    else if (written !== '\\\n') words.at(-1)?.push(textOf(written));
  }
  return words.filter((pieces) => pieces.length > 0).map((pieces) => pieces.join(''));
}

function textOf(written: string): string {
  if (/^['"]$/.test(written)) throw new FieldError('has a quote that is never closed. Close it.');
  if (written === '\\') throw new FieldError('ends with a backslash. Remove it, or double it.');
  if (/^[;&|<>]$/.test(written)) {
    throw new FieldError('uses one of ; & | < >, but no shell runs it. Write [sh, -c, "..."], or quote the character.');
  }
  // shlex keeps the backslash of "\$". It is given one piece at a time, as it unescapes a word's earlier pieces again.
  const quoted = /^\$?"(.*)"$/s.exec(written)?.[1];
  return quoted?.replace(/\\(?:([$`"\\])|\n)/g, '$1') ?? split(written).join('');
}
