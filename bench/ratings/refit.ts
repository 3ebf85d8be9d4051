import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { Random } from '../../domain/math/random.js';
import { fitRatings } from '../../domain/ratings/fit.js';
import { invert } from '../../domain/ratings/matrix.js';
import { ratingTable } from '../../domain/ratings/table.js';
import { Tally } from '../../domain/ratings/tally.js';
import { pairingRules } from '../../kinds/zoo/rules/pairing/rules.js';
import { checkpoints, nameOf, playAtRandom, playPair, type Field } from './field.js';
import { timed } from './measure.js';

const games = 1_000_000;

/** Random opponents give the most pairs to visit; neighbours give the hardest equations to solve. */
export async function benchRefit(modelCount = 1000): Promise<void> {
  const random = new Random('refit');
  const elos = Array.from(
    { length: modelCount },
    (_, i) => 2000 * (1 - Math.exp((-3 * i) / modelCount)) + 25 * random.normal(),
  );
  const field: Field = { ...checkpoints, elos };
  const models = elos.map((_, player) => nameOf(player));

  for (const [schedule, play] of Object.entries({ random: playAtRandom, neighbouring: playNeighbours })) {
    const played = new Tally();
    play(field, games, random, played);
    console.log(
      `${modelCount} models, ${played.games} games, ${schedule} opponents, ${played.pairs().length} ordered pairs`,
    );
    const start = await timed('  first fit and table', () => ratingTable(fitRatings(played)));
    play(field, 200, random, played);
    const fit = await timed('  refit and table', () => {
      const refitted = fitRatings(played, { start });
      ratingTable(refitted);
      return refitted;
    });
    const rule = pairingRules.best({ seed: 0, gamesPerPair: 20, pairsPerRefill: 8 });
    await timed('  refill', () => rule.refill({ models, played, fit, outstanding: [] }, 0));
  }
}

function playNeighbours(field: Field, count: number, random: Random, tally: Tally): void {
  const reach = 10;
  for (let game = 0; game < count; game += 20) {
    const older = Math.floor(random.uniform() * (field.elos.length - 1));
    const newer = Math.min(older + 1 + Math.floor(random.uniform() * reach), field.elos.length - 1);
    playPair(field, [nameOf(older), nameOf(newer)], 20, random, tally);
  }
}

/** The reason for having matrix routines of our own. */
export async function benchInverse(size = 1000): Promise<void> {
  const matrix = Array.from({ length: size }, (_, i) =>
    Float64Array.from({ length: size }, (_, j) => (i === j ? size : -0.5)),
  );
  await timed(`ours, ${size} by ${size}`, () => invert(matrix));
  await timed('ml-matrix', () => new CholeskyDecomposition(matrix.map((row) => [...row])).solve(Matrix.eye(size)));
}
