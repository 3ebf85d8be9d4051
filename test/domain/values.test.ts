import { formatJson, formatPythonJson, parsePythonJson } from '../../domain/json.js';
import { pythonStr } from '../../domain/python.js';
import { anyValue, check } from '../support/values.js';

test.each([
  [1e-5, '1e-05'],
  [0.0001, '0.0001'],
  [1, '1.0'],
  [1n, '1'],
  [1e16, '1e+16'],
  [-0, '-0.0'],
  [NaN, 'nan'],
  [null, 'None'],
  [[true, "it's", 'a\n"b\''], `[True, "it's", 'a\\n"b\\'']`],
  [{ a: { b: 2n } }, "{'a': {'b': 2}}"],
])('%p prints as Python prints it', (value, printed) => {
  expect(pythonStr(value)).toBe(printed);
});

test('any value comes back from JSON as it went in, ints as ints and floats as floats', () => {
  check(anyValue, (value) => expect(parsePythonJson(formatPythonJson(value))).toEqual(value));
});

test('strict JSON loses neither NaN, nor the infinities, nor the digits of a huge int', () => {
  expect(formatJson([NaN, -Infinity, 3n, 2n ** 64n])).toBe('["NaN","-Infinity",3,"18446744073709551616"]');
});
