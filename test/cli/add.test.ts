import fc from 'fast-check';
import { readPair } from '../../cli/add.js';
import { formatPythonJson } from '../../domain/json.js';
import { anyText, checkBriefly } from '../support/values.js';

test('a pair is cut at its first =, and its value keeps its type', () => {
  const name = fc.oneof(fc.stringMatching(/^[a-z][\w.]*$/), fc.constantFrom('command', 'env'));
  const scalar = fc.oneof(fc.bigInt(), fc.double({ noNaN: true, noDefaultInfinity: true }), fc.boolean(), anyText);
  checkBriefly(name, fc.oneof(scalar, fc.array(scalar)), (name, value) => {
    expect(readPair(`${name}=${formatPythonJson(value)}`)).toEqual([name, value]);
    expect(readPair(`${name}=a=${name}`)).toEqual([name, `a=${name}`]);
    for (const half of [name, `=${name}`]) expect(() => readPair(half)).toThrow('as name=value');
  });
});
