import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, jest, test } from '@jest/globals';
import { ratings, type RatingsOptions } from '../../cli/ratings.js';
import type { RatingTable } from '../../domain/ratings/table.js';
import { pgn, useScratch } from '../store/games/support.js';

const scratch = useScratch();
afterEach(() => void jest.restoreAllMocks());

async function run(files: string[], options: Partial<RatingsOptions> = {}): Promise<{ out: string; err: string }> {
  const written = { out: '', err: '' };
  jest.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((written.out += String(text))));
  jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((written.err += String(text))));
  await ratings(files, { advantage: true, ...options });
  return written;
}

test('files of several formats are rated together, and warnings stay out of the JSON', async () => {
  const files = [
    scratch.write('a.pgn', pgn('a', 'b') + pgn('a', 'b', '*')),
    scratch.write('b.sgf', '(;PB[b]PW[c]RE[B+R])'),
    scratch.write('c.csv', 'nonsense'),
  ];
  const { out, err } = await run(files, { json: true });
  expect(JSON.parse(out)).toMatchObject({
    games: 2,
    players: [
      { name: 'a', games: 1 },
      { name: 'b', games: 2, elo: expect.closeTo(0), se: expect.any(Number) },
      { name: 'c', games: 1 },
    ],
    skipped: { unfinished: 1 },
    problems: [{ path: files[2] }],
  });
  expect(err).toMatch(/c\.csv: It is not PGN.*\nSkipped 1 unfinished game\.\n$/);
});

test('the options reach the fit', async () => {
  const file = scratch.write('games.csv', 'a,b,1\na,b,1\na,b,0\n');
  const { out } = await run([file], { advantage: false, anchor: 'b', prior: '100000' });
  expect(out).toMatch(/\+120 .* a\n.* 0 +0 .* b\n\n.*relative to b\.\n$/);
});

test('having nothing to rate is an error that says why', async () => {
  await expect(run([scratch.path('missing.pgn')])).rejects.toThrow(/no finished game.*missing\.pgn: There is no such/s);
});

test('a bad prior is refused before any file is read', async () => {
  await expect(run([scratch.path('missing.pgn')], { prior: 'wide' })).rejects.toThrow('The prior must be a number');
});

test('a name with control characters is exact in JSON and harmless in a terminal', async () => {
  const name = 'engine\u001b\u009b';
  const file = scratch.write('games.csv', `${name},b,1\n`);
  const { out } = await run([file], { json: true });
  expect(out).toContain('"engine\\u001b\\u009b"');
  expect(JSON.parse(out)).toMatchObject({ players: [{ name }, { name: 'b' }] });
  expect((await run([file])).out).toContain('  engine\ufffd\ufffd\n');
});

const sample = (name: string): string => fileURLToPath(new URL(`games/${name}`, import.meta.url));
const tableOf = async (path: string): Promise<RatingTable> =>
  JSON.parse((await run([path], { json: true })).out) as RatingTable;

test('two games that are played ten times each have the errors and chances of two', async () => {
  const once = readFileSync(sample('repeated.pgn'), 'utf8').split('[Round "2"]')[0]!;
  const { elo, se, chanceOfBest } = (await tableOf(scratch.write('once.pgn', once))).players[0]!;
  const { players } = await tableOf(sample('repeated.pgn'));
  expect(players[0]).toMatchObject({ name: 'alpha', wins: 10, draws: 10, losses: 0, elo, se, chanceOfBest });
  expect((await run([sample('repeated.pgn')])).out).toContain('2 games were each repeated 10 times');
});

test("a folder's packed games are rated with the others", async () => {
  scratch.write('new.pgn', readFileSync(sample('new.pgn')));
  scratch.write('old.pgn.gz', gzipSync(readFileSync(sample('old.pgn'))));
  const { games, players } = await tableOf(scratch.path());
  expect([games, players[0]]).toMatchObject([8, { name: 'beta', wins: 6, losses: 2 }]);
});

test.each([
  ['colours.csv', { wins: 2, draws: 1, losses: 1 }],
  ['twogtp.dat', { wins: 3, draws: 0, losses: 1 }],
])('the table %s is rated', async (name, record) => {
  const { games, players } = await tableOf(sample(name));
  expect([games, players[0]]).toMatchObject([4, { name: 'alpha', ...record }]);
});
