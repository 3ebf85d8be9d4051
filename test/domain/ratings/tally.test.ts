import { expect, test } from '@jest/globals';
import { Tally, type PairOutcomes } from '../../../domain/ratings/tally.js';
import { tallyOfResults } from './support.js';

test('games between the same ordered pair share one entry', () => {
  const tally = new Tally();
  for (const score of [1, 1, 0.5, 0] as const) tally.add('b', 'a', score);
  tally.add('a', 'b', 1);
  expect(tally.games).toBe(5);
  expect(tally.pairs()).toEqual([
    { first: 'a', second: 'b', wins: 1, draws: 0, losses: 0 },
    { first: 'b', second: 'a', wins: 2, draws: 1, losses: 1 },
  ]);
});

test('between adds both sides up as the first-named player saw them', () => {
  const tally = tallyOfResults(['a', 'b', 5, 1, 2], ['b', 'a', 3, 2, 4]);
  expect(tally.between('a', 'b')).toEqual({ wins: 9, draws: 3, losses: 5 });
  expect(tally.between('a', 'nobody')).toEqual({ wins: 0, draws: 0, losses: 0 });
});

test('a tally survives a trip through JSON, whatever the names', () => {
  const tally = tallyOfResults(['__proto__', 'constructor', 5, 1, 2], ['😀', '1', 0, 1, 0]);
  expect(new Tally(JSON.parse(JSON.stringify(tally.pairs())) as PairOutcomes[]).pairs()).toEqual(tally.pairs());
});

test('a player cannot meet itself', () => {
  expect(() => new Tally().add('a', 'a', 1)).toThrow('two players');
});
