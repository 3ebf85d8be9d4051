import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SgfParser } from '../../../domain/games/sgf.js';
import { awkwardGames, gamesOf, quick, soupOf } from './support.js';

const [win, draw, loss] = [1, 0.5, 0].map((score) => ['a', 'b', score]);

test.each([
  ['B+R', win],
  ['b+0.5', win],
  ['Black wins', win],
  ['W+', loss],
  ['0', draw],
  ['Jigo', draw],
  ['?', 'unfinished'],
  ['Void', 'unfinished'],
  ['Both lost', 'broken'],
])('reads the result %s', (result, expected) => {
  expect(gamesOf(SgfParser, `(;PW[b]PB[a]RE[${result}];B[dd])`)).toEqual([expected]);
});

test.each([
  ['a collection', '(;PB[a]PW[b]RE[B+R])\n(\n;PB[a]PW[b]RE[W+R])', [win, loss]],
  ['variations', '(;PB[a]PW[b]RE[B+R];B[dd](;W[aa](;B[bb]))(;W[cc]))', [win]],
  ['a comment that looks like a game', '(;C[ :) (;PB[x\\]RE[W+R\\]\n\\\\]PB[a]PW[b]RE[B+R])', [win]],
  ['properties whose names end alike', '(;XPB[x]PB[a]PW[b]SCORE[W+R]RE[B+R])', [win]],
  ['spelt-out property names', '(;PlayerBlack[a]PlayerWhite\n[b]REsult[W+R])', [loss]],
  ['text around the game', 'From a friend (see below):\n(;PB[a]PW[b]RE[0]) :)', [draw]],
  ['line breaks in names', '(;PB[Go\nSeigen]PW[Kita\\\nni]RE[B+2])', [['Go Seigen', 'Kitani', 1]]],
  ['missing names', '(;RE[B+R])', [[undefined, undefined, 1]]],
  ['no result', '(;PB[a]PW[b];B[dd])', ['unfinished']],
])('reads %s', (_, text, expected) => {
  expect(gamesOf(SgfParser, text)).toEqual(expected);
});

const escaped = (text: string): string => text.replace(/[\]\\]/g, '\\$&');

test('reads back any names and results, whatever the comments hold', () => {
  fc.assert(
    fc.property(awkwardGames, soupOf(...'()[];\\\n', 'RE[W+R]'), (games, comment) => {
      const written = games.map(([black, white, score]) => {
        const result = ['W+R', 'Draw', 'B+R'][2 * score]!;
        return `(;C[${escaped(comment)}]PB[${escaped(black)}]PW[${escaped(white)}]RE[${result}](;B[aa])(;B[bb]))`;
      });
      expect(gamesOf(SgfParser, written.join(''))).toEqual(games);
    }),
    quick,
  );
});

test('a game that is cut anywhere is unfinished', () => {
  const text = '(;PB[a]PW[b]RE[B+R]C[:)\\]];B[dd](;W[aa])(;W[cc]))';
  for (let end = 2; end < text.length; end++) expect(gamesOf(SgfParser, text.slice(0, end))).toEqual(['unfinished']);
});
