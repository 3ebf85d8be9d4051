import { gzipSync } from 'node:zlib';
import { readMatch } from '../../../kinds/zoo/match-games.js';
import { pgn, useScratch } from '../../store/games/support.js';

const scratch = useScratch();
const modelOf = (name) => ({ name, stem: name, path: `/zoo/nets/${name}.txt` });
const read = (names = ['net-2', 'net-1']) => readMatch(scratch.path(), names.map(modelOf));
const formats = {
  pgn: (first, second, score) => pgn(first, second, score ? '1-0' : '0-1'),
  sgf: (first, second, score) => `(;PB[${first}]PW[${second}]RE[${score ? 'B' : 'W'}+R];B[aa])`,
  jsonl: (first, second, result) => `${JSON.stringify({ first, second, result })}\n`,
  ndjson: (white, black, score) => `${JSON.stringify({ black, white, result: score ? '1-0' : '0-1' })}\n`,
};

describe.each(Object.entries(formats))('in %s', (format, game) => {
  /** The winner moves first in the games that `order` marks with 1. */
  const write = (winner, loser, order) =>
    scratch.write(
      `games.${format}`,
      order.map((side) => (side ? game(winner, loser, 1) : game(loser, winner, 0))).join(''),
    );

  test.each([
    ['net-2', 'net-1'],
    ['/zoo/nets/net-2.txt', '/zoo/nets/net-1.txt'],
    ['./nets/net-2.txt', 'net-1.txt'],
    ['lc0 (net-2.txt)', 'lc0:net-1'],
  ])('a program may change sides under the labels %s and %s', async (winner, loser) => {
    write(winner, loser, [0, 0, 1, 0]);
    const { tally, ambiguity } = await read();
    expect(ambiguity).toBeUndefined();
    expect(tally.pairs()).toMatchObject([
      { first: 'net-1', wins: 0, losses: 3 },
      { first: 'net-2', wins: 1, losses: 0 },
    ]);
  });

  test.each([
    ['new', 'base', [1, 0, 1, 0]],
    ['new', 'base', [0, 0, 1, 1]],
    ['net-2', 'opponent', [1, 0]],
    ['net-2', 'opponent', [0]],
  ])('but not under %s and %s, in the order %j', async (winner, loser, order) => {
    write(winner, loser, order);
    const { ambiguity } = await read();
    expect(ambiguity).toMatch(/cannot tell which models .* are\. Name the players \$\{first_name\}/);
    for (const label of [winner, loser]) expect(ambiguity).toContain(`"${label}"`);
  });

  test.each([
    ['new', 'base'],
    ['Engine', 'Engine'],
    ['Player 1', 'Player 2'],
  ])('under %s and %s, a program that keeps its sides has ${first} move first', async (winner, loser) => {
    write(winner, loser, [1, 1]);
    const { tally, ambiguity } = await read(['2', '1']);
    expect([ambiguity, tally.pairs()]).toMatchObject([undefined, [{ first: '2', wins: 2 }]]);
  });
});

test.each([
  ['only an unfinished game shows', { 'a.pgn': pgn('new', 'base', '*') + pgn('base', 'new') }],
  ['a second file shows', { '0.sgf': formats.sgf('new', 'base', 1), '1.sgf': formats.sgf('base', 'new', 0) }],
  ['leaves games with no names', { 'a.pgn': pgn('net-1', 'net-2'), 'b.jsonl': '{"result": 1}\n' }],
  [
    'is scored by colour',
    { 'a.jsonl': '{"black":"a","white":"b","result":1}\n{"black":"b","white":"a","result":0}\n' },
  ],
])('a change of sides that %s is not guessed at', async (_, files) => {
  for (const [name, content] of Object.entries(files)) scratch.write(name, content);
  expect((await read()).ambiguity).toContain('cannot tell');
});

test('a match may pack its games, and one that leaves none is told which files were not read', async () => {
  scratch.write('games.txt', pgn('a', 'b'));
  expect(await read()).toMatchObject({ games: 0, problem: expect.stringContaining('not read: games.txt') });
  scratch.write('games.pgn.gz', gzipSync(pgn('a', 'b')));
  expect(await read()).toMatchObject({ games: 1 });
});
