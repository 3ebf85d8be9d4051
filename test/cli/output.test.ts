import { jest } from '@jest/globals';
import fc from 'fast-check';
import { answer } from '../../cli/output.js';
import { anyText, check, madeOf } from '../support/values.js';

test('--json keeps every character, and prints none that can drive a terminal', () => {
  const text = fc.oneof(anyText, madeOf('\u001b', '[2J', '\u009b', '\u007f', '\u202e', '\u2066', '\0', '\\'));
  check(fc.dictionary(text, fc.array(text, { maxLength: 3 }), { maxKeys: 3 }), (data) => {
    const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
    answer({ json: true }, data, () => '');
    const [[printed]] = write.mock.calls;
    write.mockRestore();
    expect(JSON.parse(printed)).toEqual(data);
    expect(printed.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e\u2066]/u);
  });
});
