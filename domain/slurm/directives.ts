import { FieldError } from '../spec/fields.js';

/** One option of sbatch, under its long name. */
export interface Directive {
  name: string;
  value?: string;
}

const longNames: Record<string, string> = {
  A: 'account',
  a: 'array',
  b: 'begin',
  C: 'constraint',
  c: 'cpus-per-task',
  D: 'chdir',
  d: 'dependency',
  e: 'error',
  G: 'gpus',
  H: 'hold',
  J: 'job-name',
  M: 'clusters',
  N: 'nodes',
  n: 'ntasks',
  o: 'output',
  p: 'partition',
  Q: 'quiet',
  q: 'qos',
  t: 'time',
  W: 'wait',
  w: 'nodelist',
  x: 'exclude',
};

/** What follows #SBATCH on each line, up to the first line that is neither blank nor a comment. */
export function directiveLines(script: string): string[] {
  const lines = script.split('\n');
  const end = lines.findIndex((line) => !/^\s*(#|$)/.test(line));
  return lines.slice(0, end < 0 ? undefined : end).flatMap((line) => /^#(?:SBATCH|SLURM)(.*)/.exec(line)?.[1] ?? []);
}

/** As sbatch reads them: all lines make one list of arguments. */
export function parseDirectives(script: string): Directive[] {
  const directives: Directive[] = [];
  for (const word of directiveLines(script).flatMap(wordsOf)) {
    const [, long, given] = /^--([\w-]+)(?:=(.*))?$/s.exec(word) ?? [];
    const [, short, joined] = /^-([A-Za-z])(.+)?$/s.exec(word) ?? [];
    const last = directives.at(-1);
    if (/^(hetjob|packjob|:.*)$/.test(word))
      throw new FieldError('is a heterogeneous job. Make each part a job of its own.');
    if (long) directives.push({ name: long, value: given });
    else if (short) directives.push({ name: longNames[short] ?? short, value: joined });
    else if (last && last.value === undefined) last.value = word;
    else throw new FieldError(`has "${word}" on an #SBATCH line, where it is no option's value. Remove or quote it.`);
  }
  return directives;
}

/** Unlike a shell, sbatch honours a backslash within both kinds of quotes, and ends a word at `#`. */
function wordsOf(line: string): string[] {
  const [written = ''] = /^(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^"'#\\])*/.exec(line) ?? [];
  if (/["']/.test(line.charAt(written.length)))
    throw new FieldError('has an #SBATCH line with an unclosed quote. Close it.');
  const words = written.match(/(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s"'\\])+/g) ?? [];
  const unescaped = (text: string): string => text.replace(/\\(.)/g, '$1');
  return words.map((word) =>
    word.replace(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, (part) =>
      unescaped(part[0] === '\\' ? part : part.slice(1, -1)),
    ),
  );
}

export function formatDirective({ name, value }: Directive): string {
  if (name.length === 1) return `-${name}${value ?? ''}`;
  return value === undefined ? `--${name}` : `--${name}=${value}`;
}
