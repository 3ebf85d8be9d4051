import type { Score } from '../ratings/tally.js';
import { quoted, type GameRecord } from './record.js';

type Result = Score | 'unfinished';

const spellings: [Result, string[]][] = [
  [1, ['1', '1-0', 'win']],
  [0, ['0', '0-1', 'loss']],
  [0.5, ['0.5', '1/2-1/2', '0.5-0.5', '1/2', '=', 'draw']],
  ['unfinished', ['', '*', '?', '-', 'na', 'n/a', '#n/a', 'nan', 'null', 'none']],
];
const results = new Map(spellings.flatMap(([result, texts]) => texts.map((text) => [text, result])));

/** Reads the first player's score, as a number or as chess writes it. Undefined if it is neither. */
export function parseResult(written: string): Result | undefined {
  return results.get(written) ?? results.get(plainSpelling(written));
}

export function plainSpelling(written: string): string {
  const text = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(/[–—−:]/g, '-')
    .replaceAll('⁄', '/')
    .replaceAll(',', '.');
  return /^[+-]?(\d+|\d*\.\d+)(e[+-]?\d+)?$/.test(text) ? String(Number(text)) : text;
}

export function unknownResult(written: string, line: number): GameRecord {
  const problem = `${quoted(written)} is not a result. Write the first player's score: 1, 0.5, 0, 1-0, 1/2-1/2 or 0-1.`;
  return { kind: 'broken', line, problem };
}

/** Black's score, from a result as Go writes it. */
export function parseGoResult(result: string): Score | undefined {
  if (/^(0|d|draw|jigo)$/i.test(result)) return 0.5;
  const winner = /^(b|w|black|white)\s*(?:$|\+|wins\b|won\b)/i.exec(result)?.[1];
  return winner === undefined ? undefined : /^b/i.test(winner) ? 1 : 0;
}
