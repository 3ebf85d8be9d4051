export type GameFormat = 'pgn' | 'sgf' | 'jsonl' | 'csv' | 'twogtp';

const formatsByExtension = new Map<string, GameFormat>([
  ['pgn', 'pgn'],
  ['sgf', 'sgf'],
  ['sgfs', 'sgf'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['csv', 'csv'],
  ['tsv', 'csv'],
  ['dat', 'twogtp'],
]);

/** A file's name less the ending that packing gave it. */
export function unpackedName(path: string): string {
  return path.replace(/\.(gz|bz2|xz|zst|zip|7z|lz4)$/i, '');
}

export function formatOfName(path: string): GameFormat | undefined {
  const extension = /\.(\w+)$/.exec(unpackedName(path))?.[1] ?? '';
  return formatsByExtension.get(extension.toLowerCase());
}

/** For a file whose name does not tell. CSV has no mark of its own, so it is what remains. */
export function formatOfContent(firstLines: readonly string[]): GameFormat {
  const start = firstLines.join('\n').trimStart().slice(0, 4096);
  if (/^[ \t]*\[\w+\s+"/m.test(start)) return 'pgn';
  if (firstLines.some((line) => /^#\s*GAME\s+RES_B\s/.test(line))) return 'twogtp';
  if (/^[[{]/.test(start)) return 'jsonl';
  return /^\(\s*;|\(\s*;[\s;]*[A-Z][A-Za-z]*\s*\[/.test(start) ? 'sgf' : 'csv';
}
