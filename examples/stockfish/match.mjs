// Plays chess between two levels of Stockfish, and writes a line for each game.
import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { Engine } from './engine.mjs';

const [first, second, games, seed, out] = process.argv.slice(2);
const engines = [first, second].map((path) => new Engine(readFileSync(path, 'utf8')));
// Without these, the same two levels would repeat one game.
const randomPlies = 4;

function pick(choices, ...salt) {
  return choices[
    createHash('sha256')
      .update([seed, ...salt].join())
      .digest()
      .readUInt32BE() % choices.length
  ];
}

async function playGame(game) {
  for (const engine of engines) engine.send('ucinewgame');
  for (const moves = [], positions = []; ;) {
    const engine = engines[moves.length % 2];
    const legal = await engine.legalMoves(moves);
    const { position, quietPlies, isCheck } = await engine.describe(moves);
    positions.push(position);

    if (legal.length === 0 && isCheck) return { result: moves.length % 2, end: 'checkmate', moves };
    if (legal.length === 0) return { result: 0.5, end: 'stalemate', moves };
    if (quietPlies >= 100) return { result: 0.5, end: 'fifty moves', moves };
    if (positions.filter((seen) => seen === position).length === 3) return { result: 0.5, end: 'repetition', moves };
    moves.push(moves.length < randomPlies ? pick(legal, game, moves.length) : await engine.bestMove(moves));
  }
}

for (let game = 0; game < Number(games); game++) {
  const { result, end, moves } = await playGame(game);
  appendFileSync(`${out}/games.jsonl`, `${JSON.stringify({ result, end, moves: moves.join(' ') })}\n`);
}
for (const engine of engines) engine.quit();
