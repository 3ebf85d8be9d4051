import { appendFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { tallyOf, type GameSource } from '../../../domain/games/sources.js';
import { importGames } from '../../../store/games/import.js';
import { pgn, useScratch } from './support.js';

const scratch = useScratch();
const csv = (...rows: string[]): string => ['first,second,result', ...rows, ''].join('\n');

describe('importing a folder again and again', () => {
  let earlier: GameSource[];
  beforeEach(() => void (earlier = []));

  async function games(): Promise<number> {
    const { sources } = await importGames([scratch.path()], { earlier });
    earlier = JSON.parse(JSON.stringify(sources)) as GameSource[];
    return tallyOf(earlier).games;
  }

  describe.each([
    { name: 'games.pgn', content: pgn('a', 'b').repeat(2), more: pgn('a', 'b') },
    { name: 'games.sgf', content: '(;PB[a]PW[b]RE[B+R])'.repeat(2), more: '(;PB[a]PW[b]RE[B+R])' },
    { name: 'games.csv', content: csv('a,b,1', 'a,b,1'), more: 'a,b,1\n' },
  ])('$name, with the same game twice', ({ name, content, more }) => {
    beforeEach(async () => {
      scratch.write(name, content);
      expect(await games()).toBe(2);
    });
    const move = (): void => renameSync(scratch.path(name), scratch.path(`moved-${name}`));
    const grow = (): void => appendFileSync(scratch.path(name), more);

    test.each([
      ['left alone', [], 2],
      ['moved', [move], 2],
      ['grown', [grow], 3],
      ['grown and moved', [grow, move], 3],
      ['deleted', [() => rmSync(scratch.path(name))], 2],
      ['made unreadable', [() => scratch.write(name, Buffer.alloc(9))], 2],
      [
        'saved for Windows',
        [() => scratch.write(name, Buffer.from(content.replaceAll('\n', '\r\n'), 'utf16le')), move],
        2,
      ],
      ['rotated', [move, () => scratch.write(name, content.replace(/\bb\b/g, 'c'))], 4],
      ['overwritten by other games', [() => scratch.write(name, content.replace(/\bb\b/g, 'c'))], 4],
    ])('counts each game once when %s', async (_, changes, expected) => {
      for (const change of changes) change();
      expect([await games(), await games()]).toEqual([expected, expected]);
    });
  });

  test('a row that was half written is corrected', async () => {
    const path = scratch.write('games.csv', `${csv('a,b,1')}a,b,0`);
    await games();
    appendFileSync(path, '.5\n');
    await games();
    expect(tallyOf(earlier).between('a', 'b')).toEqual({ wins: 1, draws: 1, losses: 0 });
  });

  test('two short matches with the same results are two, before and after both move', async () => {
    scratch.write('old/1/games.csv', csv('a,b,1'));
    scratch.write('old/2/games.csv', csv('a,b,1'));
    expect(await games()).toBe(2);
    renameSync(scratch.path('old'), scratch.path('new'));
    expect(await games()).toBe(2);
    scratch.write('new/3/games.csv', csv('a,b,1', 'a,b,0'));
    expect(await games()).toBe(4);
  });

  test('a copy and an older copy are left out, and named', async () => {
    const backup = scratch.write('backup.pgn', pgn('a', 'b'));
    const copy = scratch.write('copy.pgn', pgn('a', 'b') + pgn('b', 'a'));
    const original = scratch.write('games.pgn', pgn('a', 'b') + pgn('b', 'a'));
    expect([await games(), await games()]).toEqual([2, 2]);
    expect((await importGames([scratch.path()])).copies).toEqual(
      [backup, copy].map((path) => ({ path, of: original })),
    );
  });

  test('a packed file is read, and neither its original nor a larger, older copy counts again', async () => {
    const older = pgn('a', 'b').repeat(5);
    scratch.write('older.pgn', older);
    scratch.write('newer.PGN.gz', gzipSync(older + pgn('b', 'a')));
    scratch.write('short.csv', csv('a,b,1'));
    scratch.write('short.csv.gz', gzipSync(csv('a,b,1')));
    expect([await games(), await games()]).toEqual([7, 7]);
  });

  test('two short files of games with no moves are two, in any format', async () => {
    for (const name of ['1.pgn', '2.pgn']) scratch.write(name, pgn('a', 'b', '1-0', ''));
    expect(await games()).toBe(2);
  });

  test('a long table of results is recognised as a copy', async () => {
    for (const name of ['a.csv', 'b.csv']) scratch.write(name, csv(...Array<string>(30).fill('a,b,1')));
    expect(await games()).toBe(30);
  });

  test('files that only begin alike, or differ only in their comments, are all counted', async () => {
    scratch.write('1.pgn', pgn('a', 'b') + pgn('a', 'c'));
    scratch.write('2.pgn', pgn('a', 'b') + pgn('a', 'd'));
    scratch.write('3.pgn', pgn('a', 'b', '1-0', '1. e4 {1.5s}'));
    scratch.write('4.pgn', pgn('a', 'b', '1-0', '1. e4 {1.7s}'));
    expect(await games()).toBe(6);
  });
});

test('a file that is reached by several paths is read once', async () => {
  const path = scratch.write('games.csv', csv('a,b,1'));
  symlinkSync(path, scratch.path('link.csv'));
  const { sources } = await importGames([path, path, scratch.path('link.csv'), scratch.path()]);
  expect(tallyOf(sources).games).toBe(1);
});

test('bad files and games are reported, and the rest are read', async () => {
  const missing = scratch.path('missing.pgn');
  const empty = scratch.write('empty.sgf', '');
  const signed = scratch.write('signed.csv', csv('x,y,0', 'x,y,-1'));
  const mixed = scratch.write('mixed.csv', csv('a,b,1', 'a,b,*', 'a,a,1', 'a,,1', 'a,b,2', 'a,b,3', 'a,b,4'));
  const { sources, skipped, problems } = await importGames([missing, empty, signed, mixed]);
  expect(tallyOf(sources).pairs()).toEqual([{ first: 'a', second: 'b', wins: 1, draws: 0, losses: 0 }]);
  expect(skipped).toEqual({ unfinished: 1, selfPlay: 1, broken: 4 });
  expect(problems).toEqual([
    { path: missing, message: 'There is no such file. Check the path.' },
    { path: empty, message: 'It holds no games.' },
    { path: signed, message: expect.stringContaining('the result -1') },
    { path: mixed, line: 5, message: expect.stringContaining('lacks a name') },
    { path: mixed, line: 6, message: expect.stringContaining('"2" is not a result') },
    { path: mixed, line: 7, message: expect.stringContaining('"3" is not a result') },
  ]);
});

test('each file of a folder that is not read is named, with the reason', async () => {
  const files = {
    'cut.pgn.gz': [gzipSync(pgn('a', 'b')).subarray(0, 30), 'cannot be unpacked'],
    'old.pgn.zst': ['packed', 'Only gzip is unpacked'],
    'deep/more.txt': [pgn('a', 'b'), "its name is not a game file's"],
    '.draft.pgn': [pgn('a', 'b'), 'it is hidden'],
    'go.dat': ['#GAME\tRES_B\tALT\n0\tB+R\t0\n', 'the SGF files beside it hold its games'],
  } as const;
  for (const [name, [content]] of Object.entries(files)) scratch.write(name, content);
  scratch.write('go-0.sgf', '(;PB[a]PW[b]RE[B+R])');
  const { sources, problems } = await importGames([scratch.path()]);
  expect(tallyOf(sources).games).toBe(1);
  expect(Object.fromEntries(problems.map(({ path, message }) => [path, message]))).toEqual(
    Object.fromEntries(
      Object.entries(files).map(([name, [, why]]) => [scratch.path(name), expect.stringContaining(why)]),
    ),
  );
});

test('a table that does not say whose its scores are is refused whole', async () => {
  const path = scratch.write('games.csv', 'black,white,result\na,b,1/2-1/2\na,b,1\n');
  const { sources, problems } = await importGames([path]);
  expect([sources, problems]).toEqual([[], [{ path, message: expect.stringContaining('Line 3 does not say whose') }]]);
});

test("names can be mapped to a zoo's models", async () => {
  const path = scratch.write('games.csv', csv('models/a.pt,models/b.pt,1'));
  const { sources } = await importGames([path], { rename: (name) => name.slice('models/'.length, -'.pt'.length) });
  expect(tallyOf(sources).players()).toEqual(['a', 'b']);
});

test('a file with too many players is refused', async () => {
  const path = scratch.write('crowd.csv', csv(...Array.from({ length: 1501 }, (_, i) => `a${i},b${i},1`)));
  expect((await importGames([path])).problems).toEqual([{ path, message: expect.stringContaining('3,000 players') }]);
});
