import type { Score } from '../ratings/tally.js';

export interface Players {
  /** Who moved first: White in PGN, Black in SGF. A name is absent if the file gives none. */
  first?: string;
  second?: string;
  /** The names of Black and White, in place of the others where the record does not say whose its score is. */
  colours?: string;
}

export interface FinishedGame extends Players {
  kind: 'game';
  /** Where the record starts, counting from 1. */
  line: number;
  score: Score;
  /** The record as written, by which a file is recognised later. */
  text: string;
  /** The opening position and the moves, without comments or layout. Absent if the record has no moves. */
  play?: string;
}

export type GameRecord =
  FinishedGame | ({ kind: 'unfinished'; line: number } & Players) | { kind: 'broken'; line: number; problem: string };

export type OnRecord = (record: GameRecord) => void;

/** Is given a file's lines in order, without their endings, and reports each record as soon as it is whole. */
export interface LineParser {
  read(text: string, line: number): void;
  end(): void;
}

/** A name in one spelling however it was spaced or composed, or undefined if it is blank or PGN's `?`. */
export function playerName(written: string | undefined): string | undefined {
  if (written !== undefined && /^[\w.-]+$/.test(written)) return written;
  const name = written?.normalize('NFC').replace(/\s+/g, ' ').trim();
  return name === '' || name === '?' ? undefined : name;
}

/** A piece of a file, short enough for a message. */
export function quoted(text: string): string {
  const [start = ''] = /^.{0,40}/su.exec(text) ?? [];
  return JSON.stringify(start === text ? text : `${start}…`);
}
