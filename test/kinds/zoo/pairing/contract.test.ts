import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { playSeason } from '../../../../bench/ratings/league.js';
import { fitRatings } from '../../../../domain/ratings/fit.js';
import { ratingTable } from '../../../../domain/ratings/table.js';
import { Tally } from '../../../../domain/ratings/tally.js';
import { pairIdentity } from '../../../../kinds/zoo/rules/pairing/rule.js';
import { pairingRules, type PairingName } from '../../../../kinds/zoo/rules/pairing/rules.js';
import { ladder, leagueOf, modelNames, settings } from './support.js';

describe.each(Object.keys(pairingRules) as PairingName[])('%s pairing', (name) => {
  const rule = pairingRules[name](settings);

  test.each([0, 1])('has nothing to play in refill %i with no model or one', (refillNumber) => {
    expect(rule.refill(leagueOf([]), refillNumber)).toEqual([]);
    expect(rule.refill(leagueOf(['m1'], [['m1', 'gone', 1, 0, 1]]), refillNumber)).toEqual([]);
  });

  test('gives the first model no opponent, and the second the first', () => {
    expect(rule.introduce('m1', leagueOf(modelNames(2)))).toEqual([]);
    expect(rule.introduce('m2', leagueOf(modelNames(2)))).toEqual([['m2', 'm1']]);
    expect(() => rule.introduce('stranger', leagueOf(modelNames(2)))).toThrow('not one of');
  });

  test.each([0, 1])('pairs two unplayed models in refill %i', (refillNumber) => {
    const keys = rule.refill(leagueOf(modelNames(2)), refillNumber).map(pairIdentity);
    expect(new Set(keys)).toEqual(new Set([pairIdentity(['m1', 'm2'])]));
  });

  test('pairs only different models that can play, whatever has happened', () => {
    const player = fc.constantFrom(...modelNames(7));
    const pair = fc.tuple(player, player).filter(([a, b]) => a !== b);
    const results = fc.array(fc.tuple(pair, fc.nat(50), fc.nat(50), fc.nat(50)));
    fc.assert(
      fc.property(fc.subarray(modelNames(7)), results, fc.array(pair), fc.nat(3), (models, rows, outstanding, turn) => {
        const league = leagueOf(
          models,
          rows.map(([[a, b], ...outcomes]) => [a, b, ...outcomes]),
          outstanding,
        );
        for (const [a, b] of [...rule.refill(league, turn), ...models.flatMap((m) => rule.introduce(m, league))]) {
          expect(a).not.toBe(b);
          expect(models).toEqual(expect.arrayContaining([a, b]));
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each([0, 1])('gives the same refill %i after a restart', (refillNumber) => {
    const models = modelNames(25);
    const league = leagueOf(models, ladder(models, 0, 10), [['m3', 'm9']]);
    const before = rule.refill(league, refillNumber);
    const played = new Tally(league.played.pairs().toReversed());
    const fit = fitRatings(played, { advantage: false, start: { players: [{ name: 'm4', elo: 300 }] } });
    expect(before).not.toEqual([]);
    expect(pairingRules[name](settings).refill({ ...league, played, fit }, refillNumber)).toEqual(before);
  });

  test('finds a clear winner, and joins all models into one group', () => {
    const field = { elos: [0, 100, 200, 450, 250, 300], advantage: 35, drawChance: () => 0 };
    const table = ratingTable(playSeason(field, { ...settings, rule: name, maxGames: 1000 }));
    expect(table.players.map((player) => player.name)).toEqual([
      'p03',
      ...Array.from({ length: 5 }, () => expect.any(String)),
    ]);
    expect(table.groups).toBe(1);
    expect(table.games).toBeLessThanOrEqual(1000);
  });
});
