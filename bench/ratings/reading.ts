import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tallyOf } from '../../domain/games/sources.js';
import { Random } from '../../domain/math/random.js';
import { importGames } from '../../store/games/import.js';
import { nameOf } from './field.js';
import { timed } from './measure.js';

type WriteGame = (first: string, second: string, result: string) => string;

const pgn = (moveCount: number, comment: string): WriteGame => {
  const moves = Array.from({ length: moveCount }, (_, i) => `${i + 1}. Nf3 ${comment}Nf6 ${comment}`).join('');
  const wrapped = moves.replace(/(.{1,79}) /g, '$1\n');
  return (first, second, result) =>
    `[Event "Bench"]\n[Site "?"]\n[Date "2026.01.01"]\n[Round "1"]\n[White "${first}"]\n[Black "${second}"]\n` +
    `[Result "${result}"]\n\n${wrapped}${result}\n\n`;
};

const files: Record<string, WriteGame> = {
  'commented.pgn': pgn(60, '{+0.35/18 1.5s} '),
  'plain.pgn': pgn(60, ''),
  'one-move.pgn': pgn(1, ''),
  'games.sgf': (first, second) => `(;GM[1]PB[${first}]PW[${second}]RE[B+R]\n${';B[dd];W[pp]\n'.repeat(100)})\n`,
  'games.jsonl': (first, second, result) => `${JSON.stringify({ first, second, result })}\n`,
  'games.csv': (first, second, result) => `${first},${second},${result}\n`,
};

export async function benchReading(megabytes = 100): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'longhaul-bench-'));
  try {
    for (const [name, writeGame] of Object.entries(files)) {
      const path = join(folder, name);
      await fill(path, megabytes * 1e6, writeGame);
      const { sources } = await timed(`${name}, ${megabytes} MB`, () => importGames([path]));
      const peak = (process.resourceUsage().maxRSS * 1024) / 1e6;
      console.log(`  ${tallyOf(sources).games} games; this process has peaked at ${peak.toFixed(0)} MB`);
      await rm(path);
    }
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function fill(path: string, bytes: number, writeGame: WriteGame): Promise<void> {
  const random = new Random('reading');
  const player = (side: number): string => `checkpoint-${nameOf(side + 2 * Math.floor(random.uniform() * 50))}`;
  for (let written = 0; written < bytes;) {
    let block = '';
    while (block.length < 50_000) block += writeGame(player(0), player(1), random.pick(['1-0', '0-1', '1/2-1/2']));
    await appendFile(path, block);
    written += block.length;
  }
}
