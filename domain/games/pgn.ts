import { playOf } from './pgn-moves.js';
import { playerName, type GameRecord, type LineParser, type OnRecord, type Players } from './record.js';
import { parseResult, unknownResult } from './result.js';

/** The tags that matter. A second of any of them starts a new game. */
const rosterTags = ['Event', 'White', 'Black', 'Result', 'FEN'] as const;

interface Game {
  line: number;
  /** Tags, moves and comments, without the space between them. */
  pieces: string[];
  tags: Partial<Record<(typeof rosterTags)[number], string>>;
  hasMoves: boolean;
  /** The moves outside variations, as written. */
  mainLine: string;
  openVariations: number;
}

// Quotes inside a value are often left unescaped, so a value ends at the first quote that a bracket follows.
const tagPair = /\[\s*(\w+)\s*"((?:[^\\]|\\.){0,2000}?)"\s*\]/y;
const token = /[{;()[*]|(?<![\w/-])(?:1-0|0-1|1\/2-1\/2|½-½)(?![\w/-])/g;

/** Reads PGN's tags and results. Moves are not checked, so any game that is written this way will do. */
export class PgnParser implements LineParser {
  #game?: Game;
  #inComment = false;
  #afterBlankLine = false;
  #lastGameHadMoves = false;

  constructor(private readonly onRecord: OnRecord) {}

  read(text: string, line: number): void {
    // A writer that died in mid-game, even inside a comment, must not take the next games with it.
    if (this.#afterBlankLine && text.startsWith('[Event "')) {
      this.#inComment = false;
      if (this.#game) this.#finish(this.#game);
    }
    this.#afterBlankLine = text.trim() === '';
    if (this.#afterBlankLine || (text.startsWith('%') && !this.#inComment)) return;
    if (!this.#game && !this.#inComment && /^\s*1\s*\.\s*[a-hN]/.test(text)) this.#game = newGame(line);

    for (let position = 0; position < text.length;) {
      if (this.#inComment) position = this.#readComment(text, position);
      else if (text[position] === '[') position = this.#readTag(text, position, line);
      else position = this.#readToken(text, position);
    }
  }

  end(): void {
    if (!this.#game) return;
    // With no closing result the game is still being written, unless this file holds nothing but tags.
    if (this.#game.hasMoves || this.#lastGameHadMoves) this.onRecord(unfinished(this.#game));
    else this.#finish(this.#game);
  }

  #readComment(text: string, position: number): number {
    const close = text.indexOf('}', position);
    this.#inComment = close < 0;
    this.#game?.pieces.push(text.slice(position, close < 0 ? undefined : close).trim());
    return close < 0 ? text.length : close + 1;
  }

  /** Returns the position after the next token that matters. */
  #readToken(text: string, position: number): number {
    token.lastIndex = position;
    const match = token.exec(text);
    const game = this.#game;
    const moves = text.slice(position, match?.index).trim();
    if (game && moves !== '') {
      game.hasMoves = true;
      game.pieces.push(moves);
      if (game.openVariations === 0) game.mainLine += ` ${moves}`;
    }
    if (!match || match[0] === ';') return text.length;
    if (match[0] === '[') return match.index;

    if (match[0] === '{') this.#inComment = true;
    else if (game) this.#readMark(game, match[0]);
    return match.index + match[0].length;
  }

  #readMark(game: Game, mark: string): void {
    if (mark === '(') game.openVariations++;
    else if (mark === ')') game.openVariations = Math.max(game.openVariations - 1, 0);
    else if (game.openVariations === 0) this.#finish(game, mark);
  }

  #readTag(text: string, position: number, line: number): number {
    tagPair.lastIndex = position;
    const match = tagPair.exec(text);
    if (!match) return position + 1;
    const written = match[0];
    const name = rosterTags.find((tag) => tag === match[1]);
    if (this.#game && (this.#game.hasMoves || (name && this.#game.tags[name] !== undefined))) this.#finish(this.#game);
    this.#game ??= newGame(line);
    this.#game.pieces.push(written);
    if (name) this.#game.tags[name] = unescaped(match[2]!);
    return position + written.length;
  }

  #finish(game: Game, closingResult?: string): void {
    this.#game = undefined;
    this.#lastGameHadMoves = game.hasMoves;
    this.onRecord(recordOf(game, closingResult));
  }
}

function unescaped(value: string): string {
  return value.includes('\\') ? value.replace(/\\(["\\])/g, '$1') : value;
}

function newGame(line: number): Game {
  return { line, pieces: [], tags: {}, hasMoves: false, mainLine: '', openVariations: 0 };
}

function playersOf({ tags }: Game): Players {
  return { first: playerName(tags.White), second: playerName(tags.Black) };
}

function unfinished(game: Game): GameRecord {
  return { kind: 'unfinished', line: game.line, ...playersOf(game) };
}

function recordOf(game: Game, closingResult = '*'): GameRecord {
  const { line, pieces, tags, mainLine } = game;
  const resultTag = tags.Result ?? '*';
  const [tagged, closing = 'unfinished'] = [parseResult(resultTag), parseResult(closingResult)];
  if (tagged === undefined) return unknownResult(resultTag, line);
  const score = tagged === 'unfinished' ? closing : tagged;
  if (score === 'unfinished') return unfinished(game);
  if (closing !== 'unfinished' && closing !== score) {
    const problem = `The Result tag says ${resultTag}, but the moves end with ${closingResult}. Correct one of them.`;
    return { kind: 'broken', line, problem };
  }
  return { kind: 'game', line, ...playersOf(game), score, text: pieces.join(' '), play: playOf(mainLine, tags.FEN) };
}
