import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readLines } from '../../../store/games/lines.js';
import { quick, soupOf } from '../../domain/games/support.js';

/** The first chunk shows the encoding, so it holds a few whole characters. */
async function linesOf(bytes: Buffer, chunkSize = 65_536): Promise<string[]> {
  const chunks = [bytes.subarray(0, 38)];
  for (let at = 38; at < bytes.length; at += chunkSize) chunks.push(bytes.subarray(at, at + chunkSize));
  const lines: string[] = [];
  for await (const batch of readLines(Readable.from(chunks))) {
    lines.push(...batch);
  }
  return lines;
}

test('lines are the same in every encoding, with every ending, however the bytes arrive', async () => {
  const encode = fc.constantFrom(
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(text, 'utf16le'),
    (text: string) => Buffer.from(text, 'utf16le').swap16(),
  );
  const marked = fc.constantFrom('', '\uFEFF');
  const ending = fc.constantFrom('\n', '\r\n', '\r');
  const body = fc.array(soupOf('a', ' ', 'à', '名', '😀'), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      body,
      encode,
      marked,
      ending,
      fc.integer({ min: 1, max: 60 }),
      async (lines, as, mark, end, size) => {
        expect(await linesOf(as(mark + ['the top of the file', ...lines, 'end'].join(end)), size)).toEqual([
          'the top of the file',
          ...lines,
          'end',
        ]);
      },
    ),
    quick,
  );
});

test('a file joined from Latin-1 and UTF-8 spells a name one way', async () => {
  const joined = Buffer.concat([Buffer.from('José\n', 'latin1'), Buffer.from('\uFEFFJosé\n')]);
  expect(await linesOf(joined)).toEqual(['José', 'José']);
});

test("an SGF file's character set is used, even where a character ends in a backslash's byte", async () => {
  expect(await linesOf(Buffer.from('(;CA[Shift_JIS]\nPB[\x8f\x5c]', 'latin1'))).toEqual(['(;CA[Shift_JIS]', 'PB[十]']);
});

test('binary files and endless lines are refused', async () => {
  await expect(linesOf(Buffer.from([0x1f, 0x8b, 8, 0, 0]))).rejects.toThrow('not a text file. Unpack it');
  await expect(linesOf(Buffer.alloc(17 * 2 ** 20, 'a'), 2 ** 23)).rejects.toThrow('a line of over 16 MB');
});
