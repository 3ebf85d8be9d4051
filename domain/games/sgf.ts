import { playerName, quoted, type GameRecord, type LineParser, type OnRecord } from './record.js';
import { parseGoResult } from './result.js';

interface Game {
  line: number;
  text: string;
  openTrees: number;
  properties: Map<string, string>;
  /** The stones that are placed and not played. */
  setup: string[];
  moves: string;
  /** The main line takes the first branch each time, so it ends where the first tree does. */
  isOnMainLine: boolean;
}

const token = /[()[]|[A-Za-z]+/g;
const escapeOrClose = /\\.?|\]/gs;
const wantedProperties = new Set(['PB', 'PW', 'RE', 'SZ', 'KM']);
const setupProperties = new Set(['AB', 'AW', 'AE']);

/** Reads the players and result of each game tree in an SGF collection. Black is the first player. */
export class SgfParser implements LineParser {
  #game?: Game;
  /** Only a parenthesis that a semicolon follows starts a game; others belong to the text around it. */
  #afterParenthesis = false;
  #property = '';
  /** The part of a value read so far, or undefined outside one. */
  #value?: string;

  constructor(private readonly onRecord: OnRecord) {}

  read(text: string, line: number): void {
    for (let position = 0; position < text.length;) {
      if (!this.#game) position = this.#seekGame(text, position, line);
      else if (this.#value === undefined) position = this.#readToken(this.#game, text, position);
      else position = this.#readValue(this.#game, text, position);
    }
    if (this.#value !== undefined) this.#value += '\n';
  }

  end(): void {
    if (this.#game) this.onRecord({ kind: 'unfinished', line: this.#game.line });
  }

  #seekGame(text: string, position: number, line: number): number {
    const character = text.charAt(position);
    if (character === ';' && this.#afterParenthesis)
      this.#game = { line, text: '', openTrees: 1, properties: new Map(), setup: [], moves: '', isOnMainLine: true };
    if (character.trim() !== '') this.#afterParenthesis = character === '(';
    return position + 1;
  }

  #readToken(game: Game, text: string, position: number): number {
    token.lastIndex = position;
    const found = token.exec(text)?.[0];
    if (found === undefined) return text.length;
    const next = token.lastIndex;
    if (found === '[') this.#value = '';
    else if (found === '(') game.openTrees++;
    else if (found === ')') game.openTrees--;
    // Old files spell names out, as in PlayerBlack, and only the capitals count.
    else this.#property = found.length === 1 ? found : found.replace(/[a-z]/g, '');

    if (found === ')') game.isOnMainLine = false;
    if (game.openTrees === 0) {
      this.#game = undefined;
      this.onRecord(recordOf(game));
    }
    return next;
  }

  #readValue(game: Game, text: string, position: number): number {
    const close = closingBracket(text, position);
    const value = this.#value + text.slice(position, close);
    this.#value = close === undefined ? value : undefined;
    if (close === undefined) return text.length;

    const written = `${this.#property}[${value}]`;
    game.text += written;
    if (game.isOnMainLine && (this.#property === 'B' || this.#property === 'W')) game.moves += written;
    else if (game.isOnMainLine && setupProperties.has(this.#property)) game.setup.push(written);
    if (wantedProperties.has(this.#property) && !game.properties.has(this.#property)) {
      game.properties.set(this.#property, value.replace(/\\\n|\\(.)/gs, '$1'));
    }
    return close + 1;
  }
}

function closingBracket(text: string, position: number): number | undefined {
  escapeOrClose.lastIndex = position;
  let match;
  while ((match = escapeOrClose.exec(text))) if (match[0] === ']') return match.index;
  return undefined;
}

function recordOf({ line, text, properties, setup, moves }: Game): GameRecord {
  const result = properties.get('RE')?.trim() ?? '';
  const players = { first: playerName(properties.get('PB')), second: playerName(properties.get('PW')) };
  if (/^(|\?|void|unknown|unfinished|no result|none)$/i.test(result)) return { kind: 'unfinished', line, ...players };
  const score = parseGoResult(result);
  if (score === undefined) {
    return { kind: 'broken', line, problem: `${quoted(result)} is not an SGF result. Write B+, W+, Draw or Void.` };
  }
  const board = `${properties.get('SZ')?.trim() ?? 19} ${Number(properties.get('KM') ?? 0)}`;
  const play = moves === '' ? undefined : `${board} ${setup.sort().join()}\n${moves}`;
  return { kind: 'game', line, ...players, score, text, play };
}
