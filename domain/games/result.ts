import { UserError } from '../errors.js';
import type { Score } from '../ratings/tally.js';
import { playerName, quoted, type GameRecord } from './record.js';

const spellings: [Score | 'unfinished', RegExp][] = [
  [1, /^(\+?1([.,]0+)?|1[-:]0|win)$/],
  [0, /^(0([.,]0+)?|0[-:]1|loss)$/],
  [0.5, /^((0?[.,]50*|1\/2|½)([-:]\2)?|=|draw)$/],
  ['unfinished', /^(|\*|\?|-|#?n\/?a|nan|null|none)$/],
];

/** Reads the first player's score, as a number or as chess writes it. Undefined if it is neither. */
export function parseResult(written: string): Score | 'unfinished' | undefined {
  const text = written.toLowerCase().replace(/\s/g, '').replace(/[–—−]/g, '-');
  return spellings.find(([, spelling]) => spelling.test(text))?.[0];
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
  if (/^[-−]1([.,]0+)?$/.test(row.result.trim())) {
    throw new UserError(
      `Line ${line} has the result -1, so 0 may mean a draw. Write 1, 0.5 and 0 for win, draw and loss.`,
    );
  }
  return unknownResult(row.result, line);
}
