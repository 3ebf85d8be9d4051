import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { JsonLinesParser } from '../../../domain/games/json-lines.js';
import { awkwardGames, gamesOf, quick, soupOf } from './support.js';

const unnamedWin = [undefined, undefined, 1];

test.each([
  ['a result alone', '{"result": 1}', [unnamedWin]],
  ['numbers as names', '{"first": 7, "second": 8, "result": "1/2-1/2"}', [['7', '8', 0.5]]],
  ["Python's NaN", '{"first": 7, "result": 0, "eval": NaN}\n{"result": NaN}', [['7', undefined, 0], 'unfinished']],
  ['blank lines and comments', '\n# round 1\n{"result": 1}\n\n', [unnamedWin]],
  ['a null result', '{"result": null}', ['unfinished']],
  ['a last line that is cut short', '{"result": 1}\n{"res', [unnamedWin, 'unfinished']],
  ['an earlier line that is cut short', '{"res\n{"result": 1}', ['broken', unnamedWin]],
  ['lines that are no games', '{"loss": 1}\nnull\n{"result": true}\n{"result": [1]}', Array(4).fill('broken')],
])('reads %s', (_, text, expected) => {
  expect(gamesOf(JsonLinesParser, text)).toEqual(expected);
});

test.each(['[{"result": 1}]', '{\n  "result": 1\n}'])('ordinary JSON such as %j is refused with advice', (text) => {
  expect(() => gamesOf(JsonLinesParser, text)).toThrow('Put each game on a line of its own');
});

test('reads back any names and results, whatever lies between them', () => {
  fc.assert(
    fc.property(awkwardGames, soupOf(...'{}[]":,\\1', 'NaN', '"result"'), (games, rubbish) => {
      const lines = games.flatMap(([first, second, result]) => [
        JSON.stringify({ first, second, result }),
        `x${rubbish}`,
      ]);
      expect(gamesOf(JsonLinesParser, lines.join('\n')).filter(Array.isArray)).toEqual(games);
    }),
    quick,
  );
});
