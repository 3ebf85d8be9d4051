import fc from 'fast-check';
import { parse } from 'yaml';
import { floatRepr, pythonStr } from '../../domain/python.js';
import { wandbConfig } from '../../kinds/sweep/rules/wandb.js';
import { anyText, anyValue, check } from '../support/values.js';

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test('a float reads back, never looks like an int, and has an exponent where Python gives one', () => {
  check(
    fc.oneof(
      finite,
      fc.integer(),
      fc.integer({ min: -9, max: 20 }).map((power) => Number(`1e${power}`)),
    ),
    (value) => {
      const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e16);
      expect(floatRepr(value)).toMatch(isPlain ? /^-?\d+\.\d+$/ : /^-?\d(\.\d+)?e[+-]\d{2,3}$/);
      expect(Number(floatRepr(value))).toBe(value);
    },
  );
});

test('text is printed as it is, and any other value as a literal that gives it back', () => {
  const words = { None: null, True: true, False: false, nan: NaN, inf: Infinity };
  const token = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[\d.]+(?:e[+-]\d+)?/g;
  // Python's literals are JavaScript's, but for these.
  const asJavaScript = (text) =>
    /^\d+$/.test(text) ? `${text}n` : text.replace(/\\(?:U(\w{8})|.)/g, (all, hex) => (hex ? `\\u{${hex}}` : all));
  check(anyValue, anyText, (value, text) => {
    expect(pythonStr(text)).toBe(text);
    const printed = pythonStr([value, text]);
    expect(printed).not.toMatch(/\p{C}/u);
    const read = new Function(...Object.keys(words), `return ${printed.replace(token, asJavaScript)}`);
    expect(read(...Object.values(words))).toEqual([value, text]);
  });
});

test("W&B's config is ASCII, and reads back as YAML 1.1", () => {
  check(anyValue, (value) => {
    const config = wandbConfig({ a: value });
    expect(config).toMatch(/^[ -~]*\n$/);
    expect(parse(config, { version: '1.1', intAsBigInt: true })).toEqual({ a: { value } });
  });
});

test("every float in W&B's config has the form that PyYAML takes for one", () => {
  check(
    fc.oneof(
      fc.double(),
      fc.integer({ min: -30, max: 30 }).map((power) => Number(`1e${power}`)),
    ),
    (value) => {
      expect(wandbConfig({ a: value })).toMatch(/: (-?\d+\.\d*(e[+-]\d+)?|-?\.inf|\.nan)\}\}\n$/);
    },
  );
});
