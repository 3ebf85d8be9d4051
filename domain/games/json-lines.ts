import { UserError } from '../errors.js';
import { parsePythonJson } from '../json.js';
import { pythonStr } from '../python.js';
import { isMap, type Value } from '../values.js';
import type { GameRecord, LineParser, OnRecord } from './record.js';
import { recordOfRow, type Row } from './row.js';

const example = '{"first": "a", "second": "b", "result": 1}';

/** Reads one game a line. Only `result` is needed, and unknown keys are ignored. */
export class JsonLinesParser implements LineParser {
  #started = false;
  /** A line that is not JSON: broken if another follows it, and else still being written. */
  #unreadableLine?: number;

  constructor(private readonly onRecord: OnRecord) {}

  read(written: string, line: number): void {
    const text = written.trim();
    if (text === '' || text.startsWith('#') || text.startsWith('//')) return;
    if (!this.#started && (text.startsWith('[') || text === '{')) {
      throw new UserError(`It is not JSON Lines. Put each game on a line of its own, as in ${example}.`);
    }
    this.#started = true;
    if (this.#unreadableLine !== undefined) {
      this.onRecord({ kind: 'broken', line: this.#unreadableLine, problem: `This is not JSON. Write ${example}.` });
    }
    const value = parseJson(text);
    this.#unreadableLine = value === undefined ? line : undefined;
    if (value !== undefined) this.onRecord(recordOf(value, text, line));
  }

  end(): void {
    if (this.#unreadableLine !== undefined) this.onRecord({ kind: 'unfinished', line: this.#unreadableLine });
  }
}

function parseJson(text: string): Value | undefined {
  try {
    // Python writes these bare, and reading them takes the slower parser.
    return /NaN|Infinity/.test(text) ? parsePythonJson(text) : (JSON.parse(text) as Value);
  } catch {
    return undefined;
  }
}

function recordOf(value: Value, text: string, line: number): GameRecord {
  const game = isMap(value) ? value : {};
  const { result } = game;
  if (result === undefined) return { kind: 'broken', line, problem: `There is no "result". Write ${example}.` };
  const row: Row = { result: result === null ? '' : (scalarText(result) ?? (Array.isArray(result) ? '[…]' : '{…}')) };
  for (const key of ['first', 'second', 'white', 'black'] as const) row[key] = scalarText(game[key]);
  for (const key of ['moves', 'opening', 'fen'] as const) row[key] = listText(game[key]);
  // Keys have no order, so nothing says that a bare score is White's.
  return recordOfRow(row, text, line, false);
}

function listText(value: Value | undefined): string | undefined {
  if (typeof value !== 'object' || value === null) return scalarText(value);
  return Object.keys(value).length === 0 ? undefined : pythonStr(value);
}

function scalarText(value: Value | undefined): string | undefined {
  return value === undefined || typeof value === 'object' ? undefined : String(value);
}
