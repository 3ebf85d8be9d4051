// Learns Connect Four by temporal differences in self-play, and saves checkpoints as it goes.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Player, Position, randomPlayer, seededRandom } from './game.mjs';

const checkpoints = Number(process.argv[2] ?? 12);
const [learningRate, exploration, sparringShare] = [0.02, 0.1, 0.2];
const random = seededRandom(1);
const learner = new Player();

/** The zoo's gate keeps this file, and replaces it whole. */
function loadChampion() {
  if (!existsSync('runs/champion.txt')) return learner;
  return Player.load(`runs/checkpoints/${readFileSync('runs/champion.txt', 'utf8').trim()}.json`);
}

function learnFromGame(opponent) {
  const [position, learnersSide] = [new Position(), random() < 0.5 ? 1 : 2];
  while (position.result === undefined) {
    const [features, value] = [position.features.slice(), learner.value(position)];
    const explores = random() < exploration;
    const player = explores ? randomPlayer : position.side === learnersSide ? learner : opponent;
    position.play(player.choose(position, random));
    if (explores && position.result === undefined) continue;
    const step = learningRate * (learner.value(position) - value);
    for (const feature of features) learner.weights[feature] += step;
  }
}

mkdirSync('runs/checkpoints', { recursive: true });
for (let checkpoint = 0, games = 0; checkpoint < checkpoints; checkpoint++) {
  const champion = loadChampion();
  for (; games < 100 * 2 ** checkpoint; games++) learnFromGame(random() < sparringShare ? champion : learner);
  writeFileSync(`runs/checkpoints/after-${games}.json`, JSON.stringify([...learner.weights]));
  console.log(`games=${games}`);
}
