import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fitRatings, maxPlayers, type FitOptions } from '../../../domain/ratings/fit.js';
import { ratingTable } from '../../../domain/ratings/table.js';
import { Tally, type Score } from '../../../domain/ratings/tally.js';
import { tallyOfResults, type Results } from './support.js';

function rowsOf(file: string): string[][] {
  const lines = readFileSync(new URL(file, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.slice(1).map((line) => line.split(','));
}

// expected-ratings.csv is SciPy's fit of games.csv. Its errors take no account of draws.
describe('on 3,000 games between 30 players', () => {
  const tally = new Tally();
  for (const [first, second, result] of rowsOf('games.csv')) tally.add(first!, second!, Number(result) as Score);
  const expected = new Map(rowsOf('expected-ratings.csv').map(([name, ...figures]) => [name, figures.map(Number)]));

  test.each([
    { prior: 1000, column: 1 },
    { prior: 100_000, column: 3 },
  ])('ratings match the reference with a prior of $prior', ({ prior, column }) => {
    const { players, advantage } = ratingTable(fitRatings(tally, { prior }));
    expect(players).toHaveLength(30);
    for (const { name, elo } of players) expect(elo).toBeCloseTo(expected.get(name)![column]!, 1);
    expect(advantage!.elo).toBeCloseTo(expected.get('first_move_advantage')![column]!, 1);
  });

  test('errors are the reference errors, narrowed for the draws', () => {
    const fit = fitRatings(tally);
    // The games were drawn with chance 1.2 p (1 - p).
    expect(fit.dispersion).toBeCloseTo(1 - 1.2 / 4, 1);
    for (const { name, se } of ratingTable(fit).players) {
      expect(se / Math.sqrt(fit.dispersion)).toBeCloseTo(expected.get(name)![2]!, 0);
    }
  });

  test('a refit that starts from the last fit takes fewer steps to the very same answer', () => {
    const start = ratingTable(fitRatings(tally));
    const grown = new Tally(tally.pairs());
    grown.add('p03', 'p17', 1);
    const [cold, warm] = [fitRatings(grown), fitRatings(grown, { start })];
    expect(warm.steps).toBeLessThan(cold.steps);
    expect(ratingTable(warm)).toEqual(ratingTable(cold));
  });
});

test('seven wins in ten are a lead of 147 Elo', () => {
  const { players, advantage } = fitRatings(tallyOfResults(['a', 'b', 7, 0, 3]), { advantage: false, prior: 100_000 });
  expect(players[0]!.elo - players[1]!.elo).toBeCloseTo(400 * Math.log10(7 / 3), 2);
  expect(advantage).toBeUndefined();
});

test('wins by whoever moves first are an advantage, not a lead', () => {
  const { players, advantage } = fitRatings(tallyOfResults(['a', 'b', 700, 0, 300], ['b', 'a', 700, 0, 300]));
  expect(players.map(({ elo }) => elo)).toEqual([0, 0]);
  expect(advantage!.elo).toBeCloseTo(147, 0);
});

test('a player who always moves first keeps the credit for its wins', () => {
  const { players } = fitRatings(tallyOfResults(['a', 'b', 700, 0, 300]));
  expect(players[0]!.elo - players[1]!.elo).toBeGreaterThan(140);
});

test('an unbeaten player has a finite rating, which grows with its wins and with the prior', () => {
  const eloAfter = (wins: number, prior: number): number =>
    fitRatings(tallyOfResults(['a', 'b', wins, 0, 0]), { prior }).players[0]!.elo;
  expect(eloAfter(10, 1000)).toBeLessThan(eloAfter(1000, 1000));
  expect(eloAfter(1000, 1000)).toBeLessThan(eloAfter(1000, 100_000));
  expect(eloAfter(1000, 100_000)).toBeLessThan(2000);
});

test('any results give a finite table, from any start', () => {
  type Case = [Results[], FitOptions];
  const onlyDraws: Case = [[['a', 'b', 0, 1e6, 0]], { prior: 100_000 }];
  const farStart: Case = [
    [
      ['a', 'b', 1e6, 0, 0],
      ['b', 'c', 0, 3, 0],
    ],
    { prior: 100_000, start: { players: [{ name: 'c', elo: 3125 }] } },
  ];
  const count = fc.constantFrom(0, 0, 0, 1, 3, 50, 1_000_000);
  const name = fc.constantFrom(...'abcdefg');
  const results: fc.Arbitrary<Results[]> = fc.array(
    fc.tuple(name, name, count, count, count).filter(([a, b]) => a !== b),
  );
  const options: fc.Arbitrary<FitOptions> = fc.record({
    advantage: fc.boolean(),
    prior: fc.constantFrom(1, 1000, 100_000),
    start: fc.record({ players: fc.array(fc.record({ name, elo: fc.integer({ min: -5000, max: 5000 }) })) }),
  });
  fc.assert(
    fc.property(results, options, (rows, chosen) => {
      const { players } = ratingTable(fitRatings(tallyOfResults(...rows), chosen));
      for (const { se } of players) expect(se).toBeGreaterThan(0);
      expect(players.reduce((sum, { elo }) => sum + elo, 0)).toBeCloseTo(0, 6);
    }),
    { seed: 1, numRuns: 40, examples: [onlyDraws, farStart] },
  );
});

test.each([0, -5, NaN, Infinity])('a prior of %d is refused', (prior) => {
  expect(() => fitRatings(new Tally(), { prior })).toThrow('The prior must be a number of Elo from 1 to 100000.');
});

test('too many players are refused', () => {
  const results = Array.from({ length: maxPlayers }, (_, i): Results => ['host', `guest-${i}`, 1, 0, 0]);
  expect(() => fitRatings(tallyOfResults(...results))).toThrow('more than 3,000 players');
});
