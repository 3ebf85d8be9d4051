import { expect, test } from '@jest/globals';
import { minigoPairing } from '../../../../kinds/zoo/rules/pairing/minigo.js';
import { pairIdentity } from '../../../../kinds/zoo/rules/pairing/rule.js';
import { ladder, leagueOf, match, modelNames, settings } from './support.js';

const rule = minigoPairing(settings);

test('a new model meets those at the 2019 offsets, as far back as there are any', () => {
  const opponents = (model: string): string[] => rule.introduce(model, leagueOf(modelNames(70))).map(([, b]) => b);
  expect(opponents('m70').join(' ')).toBe('m69 m68 m67 m66 m65 m55 m45 m35 m25 m15 m5');
  expect(opponents('m15').join(' ')).toBe('m14 m13 m12 m11 m10');
  expect(opponents('m16').at(-1)).toBe('m1');
});

test('an even refill pits each of the top five against the next four', () => {
  const models = modelNames(12);
  const pairs = rule.refill(leagueOf(models, ladder(models, 50, 100)), 0);
  expect(pairs).toEqual([12, 11, 10, 9, 8].flatMap((n) => [1, 2, 3, 4].map((below) => [`m${n}`, `m${n - below}`])));
});

test('an odd refill gives the least known recent models three opponents each', () => {
  const models = modelNames(130);
  const vague = ['m7', 'm115'];
  const known = ladder(
    models.filter((model) => !vague.includes(model)),
    10,
    1000,
  );
  const league = leagueOf(models, [...known, match('m7', 'm8', 0, 2), match('m115', 'm116', 0, 2)]);
  const pairs = rule.refill(league, 1);
  expect(pairs.slice(0, 3).map(([model]) => model)).toEqual(['m115', 'm115', 'm115']);
  expect(pairs.flat().every((model) => models.indexOf(model) >= 100)).toBe(true);
  expect(new Set(pairs.map(pairIdentity)).size).toBe(pairs.length);
  expect(rule.refill(league, 3)).not.toEqual(pairs);
  expect(minigoPairing({ ...settings, seed: 2 }).refill(league, 1)).not.toEqual(pairs);
});

test('a pair that is outstanding is not queued again', () => {
  expect(rule.refill(leagueOf(modelNames(2), [], [['m1', 'm2']]), 0)).toEqual([]);
});
