export type GameFormat = 'pgn' | 'sgf' | 'jsonl' | 'csv';

const formatsByExtension = new Map<string, GameFormat>([
  ['pgn', 'pgn'],
  ['sgf', 'sgf'],
  ['sgfs', 'sgf'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['csv', 'csv'],
  ['tsv', 'csv'],
]);

export function formatOfName(path: string): GameFormat | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1] ?? '';
  return formatsByExtension.get(extension.toLowerCase());
}

/** For a file whose name does not tell. CSV has no mark of its own, so it is what remains. */
export function formatOfContent(firstLines: readonly string[]): GameFormat {
  const start = firstLines.join('\n').trimStart().slice(0, 4096);
  if (/^[ \t]*\[\w+\s+"/m.test(start)) return 'pgn';
  if (/^[[{]/.test(start)) return 'jsonl';
  return /^\(\s*;|\(\s*;[\s;]*[A-Z][A-Za-z]*\s*\[/.test(start) ? 'sgf' : 'csv';
}
