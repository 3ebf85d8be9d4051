import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { PgnParser } from '../../../domain/games/pgn.js';
import { awkwardGames, gamesOf, quick, recordsOf, soupOf } from './support.js';

const tags = (result: string): string => `[Event "?"]\n[White "a"]\n[Black "b"]\n[Result "${result}"]\n\n`;
const [win, draw, loss] = [1, 0.5, 0].map((score) => ['a', 'b', score]);

test.each([
  ['each result', `${tags('1-0')}1. e4 1-0\n\n${tags('1/2-1/2')}1/2-1/2\n${tags('0-1')}1. f3 0-1`, [win, draw, loss]],
  ['a comment that looks like a game', `${tags('1-0')}1. e4 {0-1 (\n[White "x"]\n[Result "0-1"]} e5 1-0`, [win]],
  ['a comment to the end of the line', `${tags('1-0')}1. e4 ; {0-1\n% 0-1\ne5 1-0`, [win]],
  ['results inside variations', `${tags('1-0')}1. e4 (1. f3 (1. g4 *) 0-1) e5 1-0`, [win]],
  ['castling with zeros', `${tags('0-1')}1. 0-0 0-0-0 10.0-0 0-1`, [loss]],
  ['a game on one line', '[White "a"] [Black "b"] 1. e4 1-0 [White "a"] [Black "b"] 0-1', [win, loss]],
  ['tags alone', tags('1-0') + tags('0-1'), [win, loss]],
  ['text between games', `Round one (1-0)\n${tags('1-0')}1-0 {White mates}\nThe end`, [win]],
  ['unescaped quotes', '[White "the "Bot""]\n[Black "b"]\n1-0', [['the "Bot"', 'b', 1]]],
  [
    'missing names',
    '[White "?"]\n1. e4 1-0\n\n1. d4 0-1',
    [
      [undefined, undefined, 1],
      [undefined, undefined, 0],
    ],
  ],
  ['an unfinished game', `${tags('*')}1. e4 *\n${tags('1-0')}1-0`, ['unfinished', win]],
  ['a last game that is cut short', `${tags('1-0')}1. e4 1-0\n${tags('0-1')}1. e4 e`, [win, 'unfinished']],
  ['a last game that has only its tags', `${tags('1-0')}1. e4 1-0\n${tags('0-1')}`, [win, 'unfinished']],
  ['a game after a comment that never closes', `${tags('*')}1. e4 {+0.\n\n${tags('0-1')}0-1`, ['unfinished', loss]],
  ['an unknown result', `${tags('2-0')}1. e4 *`, ['broken']],
])('reads %s', (_, text, expected) => {
  expect(gamesOf(PgnParser, text)).toEqual(expected);
});

test('a game with two results is broken, at its first line', () => {
  expect(recordsOf(PgnParser, `\n${tags('1-0')}1. e4 0-1`)).toEqual([
    { kind: 'broken', line: 2, problem: 'The Result tag says 1-0, but the moves end with 0-1. Correct one of them.' },
  ]);
});

test('reads back any names and results, whatever the comments hold', () => {
  const escaped = (name: string): string => name.replace(/["\\]/g, '\\$&');
  fc.assert(
    fc.property(awkwardGames, soupOf('{', '(', ')', ';', '1-0', '*', '\n', '[White "x"]', ' '), (games, comment) => {
      const written = games.map(([white, black, score]) => {
        const result = ['0-1', '1/2-1/2', '1-0'][2 * score]!;
        return `[White "${escaped(white)}"]\n[Black "${escaped(black)}"]\n\n1. e4 {${comment}} ${result}\n`;
      });
      expect(gamesOf(PgnParser, written.join('\n'))).toEqual(games);
    }),
    quick,
  );
});

test('no rubbish hides the game after it', () => {
  fc.assert(
    fc.property(soupOf(...'{}()[]";\\%*\n ', '1-0', '1. e4', '[White "', '[Result "0-1"]'), (rubbish) => {
      expect(gamesOf(PgnParser, `${rubbish}\n\n${tags('1-0')}1. e4 1-0`).at(-1)).toEqual(win);
    }),
    quick,
  );
});
