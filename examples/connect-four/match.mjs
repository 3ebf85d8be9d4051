// Plays one checkpoint against another, and writes a line for each game.
import { appendFileSync } from 'node:fs';
import { Player, playGame, seededRandom } from './game.mjs';

const [first, second, games, seed, out] = process.argv.slice(2);
const [players, random] = [[first, second].map(Player.load), seededRandom(Number(seed))];

for (let game = 0; game < Number(games); game++) {
  const { result, moves } = playGame(...players, random);
  appendFileSync(`${out}/games.jsonl`, `${JSON.stringify({ result, moves: moves.join('') })}\n`);
}
