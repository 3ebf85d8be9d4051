import { expect, test } from '@jest/globals';
import { tallyOf } from '../../../domain/games/sources.js';
import { fitRatings } from '../../../domain/ratings/fit.js';
import { distinctOutcomes, repeatsIn } from '../../../domain/ratings/repeats.js';
import type { Tally } from '../../../domain/ratings/tally.js';
import { importGames } from '../../../store/games/import.js';
import { bestPairing } from '../../../kinds/zoo/rules/pairing/best.js';
import { pgn, useScratch } from './support.js';

const scratch = useScratch();
const chess = (moves: string, tags = ''): string => tags + pgn('a', 'b', '1-0', moves);
const go = (rest: string): string => `(;PB[a]PW[b]RE[B+R]${rest})`;
const json = (rest: object): string => `${JSON.stringify({ first: 'a', second: 'b', result: 1, ...rest })}\n`;
const twogtp = '# Black: a\n# White: b\n#GAME RES_B ALT DUP\n0 B+R 0 -\n';

async function tallyOfFile(format: string, content: string): Promise<Tally> {
  return tallyOf((await importGames([scratch.write(`games.${format}`, content)])).sources);
}

test.each([
  [
    'pgn',
    'other comments and layout',
    chess('1. e4 e5 2. O-O+'),
    chess('1.e4! {2s} 1...e5 $1 (1... c5)\n2.0-0', '[Round "2"]\n'),
    1,
  ],
  ['pgn', 'other moves', chess('1. e4 e5'), chess('1. e4 e6'), 2],
  ['pgn', 'another opening position', chess('1. e4'), chess('1. e4', '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n'), 2],
  ['pgn', 'other sides', chess('1. e4'), pgn('b', 'a', '1-0', '1. e4'), 2],
  ['pgn', 'no moves', chess('{forfeit}'), chess('{forfeit}'), 2],
  ['sgf', 'other comments and variations', go(';B[aa];W[bb]'), go('DT[2026];B[aa]C[good](;W[bb])(;W[cc])'), 1],
  ['sgf', 'other moves', go(';B[aa];W[bb]'), go(';B[aa](;W[cc])(;W[bb])'), 2],
  ['sgf', 'other stones', go('AB[cc][dd];W[bb]'), go('AB[cc][ee];W[bb]'), 2],
  ['sgf', 'no moves', go('AB[cc]'), go('AB[cc]'), 2],
  ['jsonl', 'the same moves', json({ moves: [3, 4], seconds: 1 }), json({ moves: [3, 4], seconds: 2 }), 1],
  ['jsonl', 'another opening', json({ moves: 'e4', opening: 1 }), json({ moves: 'e4', opening: 2 }), 2],
  ['jsonl', 'a count of moves', json({ moves: 57 }), json({ moves: 57 }), 2],
  ['jsonl', 'no moves', json({ moves: [] }), json({ moves: [] }), 2],
  ['csv', 'the same moves', 'first,second,result,moves\na,b,1,e4 e5\n', 'a,b,1,e4 e5\n', 1],
  ['csv', 'no moves', 'a,b,1\n', 'a,b,1\n', 2],
  ['dat', 'a mark as a duplicate', twogtp, '1 B+R 0 0\n', 1],
  ['dat', 'no such mark', twogtp, '1 B+R 0 -\n', 2],
])('two games in %s with %s', async (format, _, one, other, distinct) => {
  const tally = await tallyOfFile(format, one + other);
  expect([tally.games, repeatsIn(tally.pairs())?.distinct ?? 2]).toEqual([2, distinct]);
});

test('a game that another file has in its middle is a repeat', async () => {
  scratch.write('all.pgn', chess('1. a3') + chess('1. b3') + chess('1. c3'));
  scratch.write('part.pgn', chess('1. b3'));
  const { sources } = await importGames([scratch.path()]);
  expect(repeatsIn(tallyOf(sources).pairs())).toEqual({ distinct: 3, repeated: 1, fewest: 2, most: 2 });
});

test('the same moves with different results share one game', async () => {
  const tally = await tallyOfFile('pgn', pgn('a', 'b').repeat(3) + pgn('a', 'b', '0-1'));
  expect(distinctOutcomes(tally.pairs()[0]!)).toEqual({ wins: 0.75, draws: 0, losses: 0.25 });
});

test.each([
  ['stops pairing', () => '1. e4', 0],
  ['goes on pairing', (game: number) => `1. e${game}`, 1],
])('a zoo %s two equals, as their games repeat or differ', async (_, moves, pairs) => {
  const games = Array.from({ length: 100 }, (_, i) => pgn('a', 'b', '1-0', moves(i)) + pgn('b', 'a', '1-0', moves(i)));
  const played = await tallyOfFile('pgn', games.join(''));
  const league = { models: ['a', 'b'], played, fit: fitRatings(played), outstanding: [] };
  expect(bestPairing({ seed: 1, gamesPerPair: 20, pairsPerRefill: 1 }).refill(league, 0)).toHaveLength(pairs);
});
