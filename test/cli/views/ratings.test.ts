import { expect, test } from '@jest/globals';
import { describeImport, describeRatings } from '../../../cli/views/ratings.js';
import { fitRatings } from '../../../domain/ratings/fit.js';
import { ratingTable } from '../../../domain/ratings/table.js';
import type { Imported } from '../../../store/games/import.js';
import { tallyOfResults, type Results } from '../../domain/ratings/support.js';

const view = (...results: Results[]): string => describeRatings(ratingTable(fitRatings(tallyOfResults(...results))));
const clean: Imported = { sources: [], copies: [], problems: [], skipped: { unfinished: 0, broken: 0, selfPlay: 0 } };

test('the table has a row for each player, and notes under it', () => {
  expect(view(['new', 'old', 70, 10, 20], ['old', 'new', 30, 10, 60]).split('\n')).toEqual([
    'Rank  Elo  SE  Best  Games  Won  Drawn  Lost  Player',
    '   1  +75  13  >99%    200  130     20    50  new',
    '   2  -75  13   <1%    200   50     20   130  old',
    '',
    '200 games, 2 players. Elo and its standard error (SE) are relative to the mean.',
    'Moving first is worth +41 Elo (SE 25).',
  ]);
});

test('groups that never met have a table each', () => {
  expect(view(['a', 'b', 1, 0, 1], ['x', 'y', 1, 0, 1])).toMatch(
    /^Group 1\n.*a\n.*\nGroup 2\n.*x\n.*2 groups never met/s,
  );
});

test('a clean import has no warnings, and a very bad one has few', () => {
  const problems = Array.from({ length: 25 }, (_, i) => ({ path: 'games.csv', line: i + 1, message: 'Bad.' }));
  expect(describeImport(clean)).toEqual([]);
  expect(describeImport({ ...clean, problems, skipped: { unfinished: 1, broken: 25, selfPlay: 0 } }).slice(9)).toEqual([
    'games.csv:10: Bad.',
    '…and 15 more, which --json lists.',
    'Skipped 1 unfinished game, 25 broken records.',
  ]);
});
