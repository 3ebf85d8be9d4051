import fc from 'fast-check';
import { formatOfContent, formatOfName } from '../../../domain/games/format.js';
import { quoted } from '../../../domain/games/record.js';
import { parseResult } from '../../../domain/games/result.js';
import { anyFileName, anyText, check, madeOf } from '../../support/values.js';

test('a result means the same however it is spaced, dashed, cased or widened', () => {
  const results = {
    '1-0': 1,
    '0-1': 0,
    '1/2-1/2': 0.5,
    '½-½': 0.5,
    '0.5-0.5': 0.5,
    win: 1,
    loss: 0,
    draw: 0.5,
    '*': 'unfinished',
  };
  const style = fc.record({
    dash: fc.constantFrom(...'-–—−:'),
    point: fc.constantFrom(...'.,'),
    gap: madeOf(...' \t\u00a0'),
    isWide: fc.boolean(),
  });
  check(fc.constantFrom(...Object.keys(results)), style, (plain, { dash, point, gap, isWide }) => {
    const text = gap + plain.replace('-', gap + dash + gap).replaceAll('.', point) + gap;
    const wide = text.toUpperCase().replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
    expect(parseResult(isWide ? wide : text)).toBe(results[plain]);
  });
});

test('a number is a result only if it is 0, a half or 1', () => {
  check(fc.integer({ min: -8, max: 12 }), fc.integer({ min: 2, max: 9 }), (quarters, digits) => {
    const value = quarters / 4;
    const forms = [String(value), value.toFixed(digits), value.toExponential(digits)];
    expect(forms.map(parseResult)).toEqual(Array(3).fill([0, 0.5, 1].includes(value) ? value : undefined));
  });
});

test("only a file's last extension tells its format, in either case", () => {
  const formats = {
    pgn: 'pgn',
    SGF: 'sgf',
    sgfs: 'sgf',
    jsonl: 'jsonl',
    ndJSON: 'jsonl',
    csv: 'csv',
    tsv: 'csv',
    bak: undefined,
    constructor: undefined,
  };
  const extension = fc.constantFrom(...Object.keys(formats));
  check(anyFileName, extension, extension, (name, inner, last) => {
    expect(formatOfName(`${name}.${inner}.${last}`)).toBe(formats[last]);
    expect(formatOfName(`${name}.${last}/games`)).toBeUndefined();
  });
});

test("a file's format is told from its content, whatever the players are called", () => {
  const name = fc.oneof(anyText, madeOf('(', ';', ' ', '[', '{', 'a')).map((text) => JSON.stringify(text));
  check(name, fc.nat(3), (player, blanks) => {
    const files = {
      pgn: [`[White ${player}]`, '[Result "1-0"]', '', '1. e4 (1. d4) {a} 1-0'],
      jsonl: [`{"first": ${player}, "result": 1}`],
      sgf: [`(;GM[1]PB[${player.replace(/[\]\\]/g, '\\$&')}]RE[B+R])`],
      csv: ['first,second,result', `${player},b,1`],
    };
    for (const [format, lines] of Object.entries(files))
      expect(formatOfContent([...Array(blanks).fill(''), ...lines])).toBe(format);
  });
});

test('a quoted piece of a file is one short line, and is the start of the text in whole characters', () => {
  check(
    fc.array(anyText).map((texts) => texts.join('')),
    (text) => {
      expect(quoted(text)).not.toMatch(/[\r\n]/);
      const shown = JSON.parse(quoted(text));
      expect(shown.isWellFormed()).toBe(true);
      expect([...shown].length).toBeLessThanOrEqual(41);
      expect(shown === text || (shown.endsWith('…') && text.startsWith(shown.slice(0, -1)))).toBe(true);
    },
  );
});
