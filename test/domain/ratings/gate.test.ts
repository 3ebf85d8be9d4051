import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { drawsBetweenEquals } from '../../../bench/ratings/field.js';
import { measureGate } from '../../../bench/ratings/gate.js';
import { expectedScore } from '../../../domain/ratings/elo.js';
import { judgeChallenger } from '../../../domain/ratings/gate.js';

const gate = { elo0: 0, elo1: 35, alpha: 0.05, beta: 0.05 };

test.each([
  [0, 0, 0, 'continue'],
  [5, 0, 0, 'continue'],
  [0, 10, 0, 'continue'],
  [40, 0, 0, 'promote'],
  [0, 0, 40, 'reject'],
  [0, 40, 0, 'reject'],
  [55, 0, 45, 'continue'],
  [550, 0, 450, 'promote'],
])('%i wins, %i draws and %i losses: %s', (wins, draws, losses, decision) => {
  expect(judgeChallenger({ wins, draws, losses }, gate).decision).toBe(decision);
});

test('the ratio agrees with a search over every draw rate', () => {
  const count = fc.nat(60);
  fc.assert(
    fc.property(count, count, count, (wins, draws, losses) => {
      const greatest = (lead: number): number => {
        const score = expectedScore(lead);
        const halves = Array.from({ length: 2000 }, (_, i) => ((i + 0.01) / 1999.02) * Math.min(score, 1 - score));
        const at = (h: number): number =>
          wins * Math.log(score - h) + draws * Math.log(2 * h) + losses * Math.log(1 - score - h);
        return Math.max(...halves.map(at));
      };
      expect(judgeChallenger({ wins, draws, losses }, gate).logLikelihoodRatio).toBeCloseTo(greatest(35) - greatest(0));
    }),
    {
      seed: 1,
      numRuns: 40,
      examples: [
        [0, 9, 0],
        [3, 9, 0],
        [0, 9, 3],
        [4, 0, 3],
      ],
    },
  );
});

test.each([0, 0.2, 0.6])('both error rates hold at a draw rate of %d', (drawRate) => {
  const wide = { elo0: 0, elo1: 80, alpha: 0.05, beta: 0.1 };
  const promotedAt = (lead: number): number => {
    const field = { elos: [lead, 0], advantage: 35, drawChance: drawsBetweenEquals(drawRate) };
    return measureGate({ gate: wide, field, gamesPerPair: 20, seeds: 600 }).promoted;
  };
  expect(promotedAt(wide.elo0)).toBeLessThanOrEqual(wide.alpha);
  expect(1 - promotedAt(wide.elo1)).toBeLessThanOrEqual(wide.beta);
});
