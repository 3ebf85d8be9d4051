import { describe, expect, test } from '@jest/globals';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import type { GameRecord } from '../../../domain/games/record.js';
import { readGames } from '../../../store/games/read.js';
import { awkwardGames, brief, quick } from '../../domain/games/support.js';
import { pgn, useScratch } from './support.js';

const scratch = useScratch();
const [win, draw, loss] = [1, 0.5, 0].map((score) => ['a', 'b', score]);

async function read(name: string, content: string): Promise<GameRecord[]> {
  const records: GameRecord[] = [];
  await readGames(scratch.write(name, content), (record) => records.push(record));
  return records;
}

test.each([
  ['pgn', pgn('a', 'b')],
  ['sgf', '(;PB[a]PW[b]RE[B+R])'],
  ['jsonl', '{"first": "a", "second": "b", "result": 1}'],
  ['csv', 'first,second,result\na,b,1'],
])('%s is known by its extension or by its content', async (format, content) => {
  expect((await read(`GAMES.${format.toUpperCase()}`, content)).map(brief)).toEqual([win]);
  expect((await read('games.txt', content)).map(brief)).toEqual([win]);
  expect(await read(`empty.${format}`, '')).toEqual([]);
});

test('games are read across the boundaries of chunks', async () => {
  expect((await read('long.pgn', pgn('a', 'b').repeat(3000))).map(brief)).toEqual(Array(3000).fill(win));
  expect((await read('long.csv', `Title\nfirst,second,result\n${'a,b,1\n'.repeat(12_000)}`)).at(-1)?.line).toBe(12_002);
});

test('a game that never ends is refused', async () => {
  const endless = `(;C[${`${'x'.repeat(9999)}\n`.repeat(1800)}`;
  await expect(read('endless.sgf', endless)).rejects.toThrow('No game ends within 16 MB');
});

test('a table of gogui-twogtp goes by the referee, or else by programs that agree', async () => {
  const rows = ['B+R W+R W+1 0 0', 'W+2 ? ? 1 0', '0 0 ? 0 0', 'B+1 W+1 ? 0 0', '? ? ? 0 0', 'B+R B+R ? 0 1'];
  const table = `# Black: x\n# BlackLabel: a\n# White: b\n#GAME RES_B RES_W RES_R ALT ERR\n${rows.map((row, game) => `${game} ${row}\n`).join('')}`;
  expect((await read('games.dat', table)).map(brief)).toEqual([
    loss,
    ['b', 'a', 1],
    draw,
    'broken',
    'unfinished',
    'broken',
  ]);
});

describe('CSV', () => {
  test.each([
    ['semicolons and decimal commas', 'first;second;result\r\na;b;0,5\r\n', [draw]],
    ['tabs and empty cells', 'note\tfirst\tsecond\tresult\n\ta\tb\t0-1\n', [loss]],
    ['columns in any order and case', '"Result", Round, Second ,FIRST\n1-0, 1, "b", a\n', [win]],
    ['a title, blank rows and comments', 'Results, 2026\n\nfirst,second,result\n,,\n# note\na,b,1\n\n', [win]],
    ['colours, as in chess', 'White,Black,Result\na,b,1\na,b,0-1\n', [win, loss]],
    ['Black listed first', 'black,white,result\nb,a,1-0\nb,a,1/2-1/2\n', [win, draw]],
    ['colours, as in Go', 'white,black,result\nb,a,B+R\nb,a,W+0.5\nb,a,Jigo\n', [win, loss, draw]],
    ['no header', 'a,b,1\na,b,0\n', [win, loss]],
    ['joined files', 'first,second,result\na,b,1\nfirst,second,result\na,b,0\n', [win, loss]],
    ['results alone', 'result\n1\n', [[undefined, undefined, 1]]],
    ['games with no result', 'first,second,result\na,b,\na,b,*\na,b', Array(3).fill('unfinished')],
    ['an unquoted decimal comma', 'first,second,result\na,b,0,5\n', ['broken']],
    ['a quote that is never closed', 'first,second,result\na,b,1\n"a,b,1\na,b,1\n', [win, 'broken']],
  ])('with %s', async (_, content, expected) => {
    expect((await read('games.csv', content)).map(brief)).toEqual(expected);
  });

  test('a bad row is placed by its line', async () => {
    const records = await read('games.csv', 'Title\nfirst,second,result,note\na,b,1,"two\nlines"\n\na,b,7,\n');
    expect(records.at(-1)).toEqual({
      kind: 'broken',
      line: 6,
      problem: expect.stringContaining('"7" is not a result'),
    });
  });

  test('an unknown header is refused with advice', async () => {
    await expect(read('games.csv', 'winner,loser\na,b\n')).rejects.toThrow('Start CSV with first,second,result.');
  });

  test('reads back any names and results, with any delimiter', async () => {
    await fc.assert(
      fc.asyncProperty(awkwardGames, fc.constantFrom(...',;\t|'), fc.boolean(), async (games, delimiter, quoted) => {
        const content = stringify([['first', 'second', 'result'], ...games], { delimiter, quoted });
        expect((await read('games.csv', content)).map(brief)).toEqual(games);
      }),
      { ...quick, numRuns: 40 },
    );
  });
});
