import { expect, test } from '@jest/globals';
import { parseResult } from '../../../domain/games/result.js';
import { recordOfRow } from '../../../domain/games/row.js';

test.each([
  [1, ['1', '1.0', '1.000e+00', '１', '1,00', '1-0', ' 1 – 0 ', '1:0', 'Win']],
  [0, ['0', '0.0', '0-1', 'loss']],
  [0.5, ['0.5', '.5', '5e-1', '0,5', '0.50', '1/2', '1/2-1/2', '½-½', '0.5-0.5', 'draw']],
  ['unfinished', ['', '*', '?', 'NaN', 'N/A']],
  [undefined, ['2', '10', '0.7', '1-1', '0-0', 'white', '0.', '1/2-1']],
])('%s is read from %j', (score, spellings) => {
  expect(spellings.map(parseResult)).toEqual(spellings.map(() => score));
});

test('a result of -1 refuses the file, whose zeros would be misread', () => {
  expect(() => recordOfRow({ result: '-1' }, '', 4, false)).toThrow('Line 4 has the result -1, so 0 may mean a draw.');
});
