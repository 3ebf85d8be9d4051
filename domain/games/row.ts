import { UserError } from '../errors.js';
import { playerName, type GameRecord, type Players } from './record.js';
import { parseGoResult, parseResult, plainSpelling, unknownResult } from './result.js';

/** The columns of CSV, and the keys of JSON Lines, that are read. */
export const rowKeys = ['first', 'second', 'white', 'black', 'result', 'moves', 'opening', 'fen'] as const;

export type RowKey = (typeof rowKeys)[number];
export type Row = Partial<Record<RowKey, string>> & { result: string };

/** A game in CSV or JSON Lines. `scoresWhite` says that beside `white` and `black`, a bare score is White's. */
export function recordOfRow(row: Row, text: string, line: number, scoresWhite: boolean): GameRecord {
  const isByColour = row.first === undefined && row.second === undefined && (row.white ?? row.black) !== undefined;
  const goScore = isByColour && /^([bw]|jigo)/i.test(row.result.trim()) ? parseGoResult(row.result.trim()) : undefined;
  const score = goScore ?? parseResult(row.result);
  const players = isByColour ? byColour(row, goScore !== undefined, scoresWhite) : inOrder(row.first, row.second);
  if (score === 'unfinished') return { kind: 'unfinished', line, ...players };
  if (score !== undefined) return { kind: 'game', line, ...players, score, text, play: playOf(row) };
  // Skipping only these rows would drop every loss and count every draw as one.
  if (plainSpelling(row.result) === '-1') {
    throw new UserError(
      `Line ${line} has the result -1, so 0 may mean a draw. Write 1, 0.5 and 0 for win, draw and loss.`,
    );
  }
  return unknownResult(row.result, line);
}

/** White moves first in chess and Black in Go, so the way that the result is written says who did. */
function byColour({ white, black, result }: Row, isGo: boolean, scoresWhite: boolean): Players {
  if (isGo) return inOrder(black, white);
  if (scoresWhite || /.-./.test(plainSpelling(result))) return inOrder(white, black);
  const score = parseResult(result);
  if (score === 'unfinished') return {};
  return /^draw$/i.test(result) ? inOrder(black, white) : { colours: `${black} ${white}` };
}

function inOrder(first: string | undefined, second: string | undefined): Players {
  return { first: playerName(first), second: playerName(second) };
}

/** A short number is how many moves there were, and not which. */
function playOf({ moves = '', opening = '', fen = '' }: Row): string | undefined {
  const played = moves.trim().replace(/\s+/g, ' ');
  return /^(\d{1,4}(\.0)?)?$/.test(played) || parseResult(played) === 'unfinished'
    ? undefined
    : [opening, fen, played].join('\n');
}
