import { describe, expect, test } from '@jest/globals';
import { parseExpression } from '../../domain/expression.js';
import type { Value } from '../../domain/values.js';

const values = new Map<string, Value>(
  Object.entries({
    ...{ a: 7n, b: 2n, zero: 0n, lr: 1e-5, on: true, none: null, act: 'gelu', betas: [0.9, 0.99] },
    ...{ 'model.depth': 4n, 'val/loss': 0.25, 'batch-size': 32n, 'top 1': 0.5, 'a/b': 1, nan: NaN },
  }),
);
const parse = (text: string) => parseExpression(text, (name) => values.has(name));
const scope = (name: string) => values.get(name);

describe('an expression', () => {
  test.each([
    'a % b == 1 and -a % b == 1 and a % -b == -1',
    'a // b == 3 and -a // b == -4 and a / b == 3.5 and 1 // 0.1 == 9',
    '-b ** 2 == -4 and (-b) ** 2 == 4 and b ** 3 ** 2 == 512 and b ** -1 * 4 == 2 and lr == 10 ** -5',
    'not a == b',
    'not a + 1 == b and on',
    'not (not a == 7 and on) and not not on',
    'not on or on',
    'on or on and False',
    '1 < b < a <= 7 and not 1 < a < 3 and not 3 > 2 > 1 > 1',
    '(a < b) == False and not a < b == False',
    'act == "gelu" and act != \'relu\' and "elu" in act and act != "val/loss"',
    'act in ("gelu",) and "elu" not in ("gelu",) and b in (1, 2) and b not in [3] and not b in [3]',
    'none is None and a is not None and on == true',
    'betas[0] < betas[-1] and betas == [0.9, 0.99] and len(betas) == 2',
    'max(a, b) == 7 and min(betas) == 0.9 and abs(-a) == a and math.log2(8) == 3',
    'zero == 0 or a / zero > 1',
    '(a if act == "relu" else b if on else 0) == 2',
    'model.depth * batch-size == 128 and val/loss < .3 and `top 1` == 0.5 and a-b == 5 and `a/b` == 1',
    'not nan <= 1 and not nan > 1',
    'a > 1 && (b > 5 || on)',
  ])('holds, as in Python: %s', (text) => {
    expect(parse(text).holds(scope)).toBe(true);
    expect(parse(`not (${text})`).holds(scope)).toBe(false);
  });

  test('lists its names, and no function or text', () => {
    expect(parse('max(tune.best.value, val/loss) < x/y or act == "z"').names).toEqual([
      ...['tune.best.value', 'val/loss', 'x', 'y', 'act'],
    ]);
  });

  test.each([
    ['gone < 1', undefined],
    ['not gone < 1', undefined],
    ['gone < 1 and on', undefined],
    ['gone < 1 or on', true],
    ['gone < 1 and not on', false],
  ])('answers only what a name with no value leaves certain: %s', (text, answer) => {
    expect(parse(text).holds(scope)).toBe(answer);
  });

  test.each([
    ['a <= 5', 2],
    ['a >= 5', -2],
    ['a < 7', Number.EPSILON],
    ['1 < a < 4', 3],
    ['a < 1 or b < 1', 1],
    ['not a > 4', 3],
    ['zero != 0 and a / zero < 1', 1],
    ['nan <= 1', 1],
  ])('says how far it is from holding: %s', (text, violation) => {
    expect(parse(text).violation(scope)).toBe(violation);
  });

  test.each([
    ['a = 7', 'Compare with ==.'],
    ['a ^ 2 < 9', 'Write a power with **.'],
    ['a > 1 & b > 1', 'and, or and not'],
    ['a > 1, b > 1', 'Expected one condition'],
    ['', 'Expected one condition'],
    ['a >', 'Expected expression after >'],
    ['a/b < 1', 'could be a name or arithmetic'],
    ['a % b', 'gives 1.0, not True or False'],
    ['act < 3', "needs a number where it gets 'gelu'"],
    ['a / zero < 1', 'divides by zero'],
    ['a if on', 'stray "if"'],
    ['log(a, 2) < 1', 'gives log() 2 arguments'],
    ['__import__("os")', 'unknown function'],
    ['constructor("return 1")()', 'unknown function'],
    ['"x".constructor == 1', 'more than a condition'],
    ['a in [1,,2]', 'more than a condition'],
    ['act["length"] == 4', 'needs a list'],
  ])('is refused with its cause: %s', (text, message) => {
    expect(() => parse(text).holds(scope)).toThrow(message);
  });
});
