import { expect, test } from '@jest/globals';
import { bestPairing } from '../../../../kinds/zoo/rules/pairing/best.js';
import { pairIdentity, type Pair } from '../../../../kinds/zoo/rules/pairing/rule.js';
import { ladder, leagueOf, match, modelNames, settings } from './support.js';

const rule = bestPairing(settings);

test('a new model meets the strongest one, or its predecessor while that is unrated', () => {
  const league = leagueOf(modelNames(5), ladder(modelNames(3), -100, 100));
  expect(rule.introduce('m4', league)).toEqual([['m4', 'm1']]);
  expect(rule.introduce('m5', league)).toEqual([['m5', 'm4']]);
});

test('games go to the two models between which the lead is in doubt', () => {
  const league = leagueOf(modelNames(4), [...ladder(modelNames(3), 200, 200), match('m4', 'm3', 7, 100)]);
  expect(rule.refill(league, 0).map(pairIdentity)).toEqual(Array(8).fill(pairIdentity(['m3', 'm4'])));
});

test('nothing is worth playing once one model clearly leads', () => {
  expect(rule.refill(leagueOf(modelNames(4), ladder(modelNames(4), 100, 200)), 0)).toEqual([]);
});

test('equal models do not play for ever', () => {
  expect(rule.refill(leagueOf(modelNames(2), [match('m1', 'm2', 0, 10_000)]), 0)).not.toEqual([]);
  expect(rule.refill(leagueOf(modelNames(2), [match('m1', 'm2', 0, 30_000)]), 0)).toEqual([]);
});

test('a weak model with a vague rating plays its nearest peer', () => {
  const league = leagueOf(modelNames(5), [...ladder(['m2', 'm3', 'm4', 'm5'], 300, 400), match('m1', 'm2', 0, 2)]);
  expect(rule.refill(league, 0)).toEqual([['m1', 'm2']]);
});

test('a model that loses every game is left alone in the end', () => {
  const results = [...ladder(['m2', 'm3'], 200, 400), match('m2', 'm1', 9999, 200)];
  expect(rule.refill(leagueOf(modelNames(3), results), 0)).toEqual([]);
});

test('groups that never met are brought together', () => {
  const league = leagueOf(modelNames(4), [match('m2', 'm1', 200, 400), match('m4', 'm3', 200, 400)]);
  expect(pairIdentity(rule.refill(league, 0)[0]!)).toBe(pairIdentity(['m2', 'm4']));
});

test('outstanding pairs count as if they had been played', () => {
  const results = [match('m1', 'm2', 0, 40), match('m2', 'm3', 0, 40), match('m3', 'm1', 0, 40)];
  const busy = Array<Pair>(10).fill(['m2', 'm3']);
  for (const pair of rule.refill(leagueOf(modelNames(3), results, busy), 0)) expect(pair).toContain('m1');
  expect(
    rule.refill(leagueOf(modelNames(2), [match('m1', 'm2', 70, 20)], Array<Pair>(10).fill(['m1', 'm2'])), 0),
  ).toEqual([]);
});
