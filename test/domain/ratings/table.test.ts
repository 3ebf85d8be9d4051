import { expect, test } from '@jest/globals';
import { measureCoverage } from '../../../bench/ratings/coverage.js';
import { drawsBetweenEquals } from '../../../bench/ratings/field.js';
import { normalCdf } from '../../../domain/math/normal.js';
import { fitRatings } from '../../../domain/ratings/fit.js';
import { ratingTable, type RatingTable, type TableOptions } from '../../../domain/ratings/table.js';
import { tallyOfResults, type Results } from './support.js';

function tableOf(results: Results[], options?: TableOptions): RatingTable {
  return ratingTable(fitRatings(tallyOfResults(...results), { advantage: false }), options);
}

test('players come strongest first, with their records', () => {
  expect(tableOf([['a', 'b', 1, 2, 5]])).toMatchObject({
    games: 8,
    groups: 1,
    players: [
      { name: 'b', games: 8, wins: 5, draws: 2, losses: 1 },
      { name: 'a', games: 8, wins: 1, draws: 2, losses: 5 },
    ],
  });
});

test('no games give an empty table', () => {
  expect(tableOf([])).toEqual({ games: 0, groups: 0, players: [] });
});

test('errors fall with the square root of the games', () => {
  const seAfter = (games: number): number => tableOf([['a', 'b', games / 2, 0, games / 2]]).players[0]!.se;
  expect(seAfter(100)).toBeCloseTo(17.37, 1);
  expect(seAfter(10_000)).toBeCloseTo(1.737, 2);
});

test('a few games that are all drawn leave real doubt', () => {
  expect(tableOf([['a', 'b', 0, 4, 0]]).players[0]!.se).toBeGreaterThan(40);
});

test('an anchor is at 0 with no error, and errors grow with the distance from it', () => {
  const chain: Results[] = [
    ['a', 'b', 60, 0, 40],
    ['b', 'c', 60, 0, 40],
  ];
  const [a, b, c] = tableOf(chain, { anchor: 'c' }).players;
  expect(c).toMatchObject({ name: 'c', elo: 0, se: 0 });
  expect(b!.elo).toBeCloseTo(70.4, 0);
  expect(a!.se).toBeCloseTo(b!.se * Math.SQRT2, 0);
});

test('a misspelt anchor gets a suggestion', () => {
  expect(() => tableOf([['Rybka', 'Naum', 1, 0, 0]], { anchor: 'ribka' })).toThrow(
    'The anchor "ribka" has no finished games. Did you mean "Rybka"?',
  );
});

test('groups that never met are numbered by size, and each is measured by itself', () => {
  const apart: Results = ['a', 'b', 60, 0, 40];
  const { groups, players } = tableOf([apart, ['x', 'y', 5, 0, 5], ['y', 'z', 5, 0, 5]], { anchor: 'x' });
  expect(groups).toBe(2);
  expect(Object.fromEntries(players.map(({ name, group }) => [name, group]))).toEqual({ a: 2, b: 2, x: 1, y: 1, z: 1 });
  const alone = tableOf([apart]).players[0]!;
  expect(players[0]).toMatchObject({ elo: expect.closeTo(alone.elo), se: expect.closeTo(alone.se) });
  expect(players[0]!.chanceOfBest).toBeLessThan(0.6);
});

test('with two players, the chance of being best is the normal tail of their gap', () => {
  const [a, b] = tableOf([['a', 'b', 55, 0, 45]]).players;
  expect(Math.abs(a!.chanceOfBest - normalCdf(a!.elo / a!.se))).toBeLessThan(0.02);
  expect(a!.chanceOfBest + b!.chanceOfBest).toBeCloseTo(1);
});

test('equals share the chance of being best, and the seed alone decides its last digits', () => {
  const ring: Results[] = [
    ['a', 'b', 9, 0, 9],
    ['b', 'c', 9, 0, 9],
    ['c', 'a', 9, 0, 9],
    ['a', 'weak', 900, 0, 100],
  ];
  const chances = (seed: number): number[] => tableOf(ring, { seed }).players.map(({ chanceOfBest }) => chanceOfBest);
  expect(chances(1)).toEqual([...Array.from({ length: 3 }, () => expect.closeTo(1 / 3, 1)), 0]);
  expect(chances(1)).toEqual(chances(1));
  expect(chances(1)).not.toEqual(chances(2));
});

test.each([
  { drawn: 0, evenRate: 0 },
  { drawn: 0.2, evenRate: 0.22 },
  { drawn: 0.6, evenRate: 0.66 },
])('95% intervals cover 93% to 97% when $drawn of games are drawn', ({ drawn, evenRate }) => {
  const elos = Array.from({ length: 10 }, (_, i) => 25 * i);
  const coverage = measureCoverage({ elos, advantage: 35, drawChance: drawsBetweenEquals(evenRate) }, 300, 150);
  expect(coverage.drawn).toBeCloseTo(drawn, 1);
  expect(Math.abs(coverage.covered - 0.95)).toBeLessThan(0.02);
});
