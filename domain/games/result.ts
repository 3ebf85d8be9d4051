import { UserError } from '../errors.js';
import type { Score } from '../ratings/tally.js';
import { playerName, quoted, type GameRecord } from './record.js';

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

function plainSpelling(written: string): string {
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

/** A game in CSV or JSON Lines. */
export interface Row {
  first?: string;
  second?: string;
  result: string;
}

export function recordOfRow(row: Row, text: string, line: number): GameRecord {
  const score = parseResult(row.result);
  if (score === 'unfinished') return { kind: 'unfinished', line };
  if (score !== undefined) {
    return { kind: 'game', line, first: playerName(row.first), second: playerName(row.second), score, text };
  }
  // Skipping only these rows would drop every loss and count every draw as one.
  if (plainSpelling(row.result) === '-1') {
    throw new UserError(
      `Line ${line} has the result -1, so 0 may mean a draw. Write 1, 0.5 and 0 for win, draw and loss.`,
    );
  }
  return unknownResult(row.result, line);
}
