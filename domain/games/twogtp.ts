import type { Score } from '../ratings/tally.js';
import { playerName, quoted, type GameRecord, type LineParser, type OnRecord } from './record.js';
import { parseGoResult } from './result.js';

interface TableRow {
  line: number;
  text: string;
  cells: Partial<Record<string, string>>;
}

/** Reads the table that gogui-twogtp keeps. Its results are for the header's Black and White, whoever moved first. */
export class TwoGtpParser implements LineParser {
  #header = new Map<string, string>();
  #columns: string[] = [];
  /** Held until the table ends, since only a later row says that a game was repeated. */
  #rows: TableRow[] = [];

  constructor(private readonly onRecord: OnRecord) {}

  read(text: string, line: number): void {
    if (text.trim() === '') return;
    if (!text.startsWith('#')) {
      const values = text.trim().split(text.includes('\t') ? '\t' : /\s+/);
      const cells = Object.fromEntries(this.#columns.map((column, index) => [column, values[index]?.trim()]));
      return void this.#rows.push({ line, text, cells });
    }
    const [, key, value = ''] = /^#\s*(\w+):(.*)/.exec(text) ?? [];
    if (key !== undefined && this.#rows.length > 0) this.end();
    if (key !== undefined) this.#header.set(key, value.trim());
    else if (/^#\s*GAME\s/.test(text)) this.#columns = text.slice(1).trim().split(/\s+/);
  }

  end(): void {
    const duplicated = new Set(this.#rows.map(({ cells }) => cells.DUP));
    const originals = new Map<string | undefined, string>();
    for (const row of this.#rows) {
      const { GAME, DUP } = row.cells;
      // The table has no moves, so the row of the first such game stands for them.
      const play = originals.get(DUP) ?? (duplicated.has(GAME) ? `${this.#header.get('Date')} ${row.text}` : undefined);
      if (play !== undefined) originals.set(GAME, play);
      this.onRecord(this.#recordOf(row, play));
    }
    [this.#header, this.#rows] = [new Map<string, string>(), []];
  }

  #recordOf({ line, text, cells }: TableRow, play?: string): GameRecord {
    const { RES_B = '?', RES_W = '?', RES_R = '?', ALT, ERR, ERR_MSG = '' } = cells;
    if (Number(ERR) === 1)
      return { kind: 'broken', line, problem: `It ended in an error: ${quoted(ERR_MSG)}. Play it again.` };
    const [referee, ...programs] = [RES_R, RES_B, RES_W].map(parseGoResult);
    const [score, other = score] = referee === undefined ? programs.filter((one) => one !== undefined) : [referee];
    if (score === undefined || ALT === undefined) return { kind: 'unfinished', line };
    if (other !== score)
      return { kind: 'broken', line, problem: `The programs say ${RES_B} and ${RES_W}. Play with a -referee.` };
    const [black, white] = ['Black', 'White'].map(
      (colour) => playerName(this.#header.get(`${colour}Label`)) ?? playerName(this.#header.get(colour)),
    );
    const game = { kind: 'game', line, text: `${black} ${white} ${text}`, play } as const;
    return Number(ALT) === 1
      ? { ...game, first: white, second: black, score: (1 - score) as Score }
      : { ...game, first: black, second: white, score };
  }
}
