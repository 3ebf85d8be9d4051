import fc from 'fast-check';
import type { GameRecord, LineParser, OnRecord } from '../../../domain/games/record.js';

type ParserClass = new (onRecord: OnRecord) => LineParser;

export function recordsOf(Parser: ParserClass, text: string): GameRecord[] {
  const records: GameRecord[] = [];
  const parser = new Parser((record) => records.push(record));
  text.split('\n').forEach((line, index) => parser.read(line, index + 1));
  parser.end();
  return records;
}

/** A game as `[first, second, score]`, and any other record as its kind. */
export function brief(record: GameRecord): unknown {
  return record.kind === 'game' ? [record.first, record.second, record.score] : record.kind;
}

export function gamesOf(Parser: ParserClass, text: string): unknown[] {
  return recordsOf(Parser, text).map(brief);
}

/** Any sequence of the given pieces, which finds more in a parser than random characters do. */
export function soupOf(...pieces: string[]): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: 'max' });
}

const name = soupOf(...'aZé名1"\\[](){};,%*').map((middle) => `n${middle}n`);

/** Games whose names hold every character that means something in some format. */
export const awkwardGames = fc.array(fc.tuple(name, name, fc.constantFrom(0, 0.5, 1)), { maxLength: 5 });

export const quick = { seed: 1, numRuns: 100 };
