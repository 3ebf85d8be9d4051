// Scores a checkpoint against a fixed opponent, which takes a win when it has one and otherwise moves at random.
import { Player, playGame, seededRandom } from './game.mjs';

const [player, baseline, random] = [Player.load(process.argv[2]), new Player(), seededRandom(1)];
const pairs = 500;

let points = 0;
for (let pair = 0; pair < pairs; pair++)
  points += playGame(player, baseline, random).result + 1 - playGame(baseline, player, random).result;
console.log(`score=${points / (2 * pairs)}`);
