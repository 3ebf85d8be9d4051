import fc from 'fast-check';
import { settleLog } from '../../dashboard/parts/log.js';
import { check } from '../support/values.js';

const noise = fc.string({ unit: fc.constantFrom(...'\x1b\x07\x00\x08\x7f\x9b\r\n\t[];m01aé😀') });
const printable = fc.string({ unit: 'grapheme' }).map((text) => text.replace(/\p{Cc}/gu, ''));
const filled = printable.filter((text) => text !== '');
const colour = fc.constantFrom('', '\x1b[0m', '\x1b[1;31m', '\x1b[38;5;208m', '\x1b[2K');

test('no control character is left but tabs and line breaks, and settling again changes nothing', () => {
  check(noise, (text) => {
    const settled = settleLog(text);
    expect(settled.replace(/[\t\n]/g, '')).not.toMatch(/\p{Cc}/u);
    expect(settleLog(settled)).toBe(settled);
  });
});

test('lines keep their text, whatever their colours and line endings', () => {
  check(fc.array(fc.tuple(colour, printable, colour)), fc.constantFrom('\n', '\r\n'), (lines, ending) => {
    const printed = lines.map((parts) => parts.join('') + ending).join('');
    expect(settleLog(printed)).toBe(lines.map(([, text]) => `${text}\n`).join(''));
  });
});

test('a progress bar leaves its last state', () => {
  check(fc.array(printable), filled, fc.constantFrom('', '\r', '\r\x1b[0m', '\r\x07'), (earlier, last, end) => {
    expect(settleLog(`${[...earlier, last].join('\r')}${end}\nnext`)).toBe(`${last}\nnext`);
  });
});
