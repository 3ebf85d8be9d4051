import { floatRepr } from './python.js';
import { isMap, type Value } from './values.js';

// A string that is never closed matches too, or each escaped quote in it would begin another search to the end.
const stringOrNumber = /"(?:[^"\\]|\\.)*"?|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|-?Infinity|NaN/g;
const numberTag = '\u0000number';

/** Reads JSON as Python's `json.loads` does: `1` and `1.0` differ, and bare `NaN` and `Infinity` are numbers. */
export function parsePythonJson(text: string): Value {
  const tagged = text.replace(stringOrNumber, (token) =>
    token.startsWith('"') ? token : `{${JSON.stringify(numberTag)}:"${token}"}`,
  );
  return JSON.parse(tagged, (_name, value: Value) => {
    const token = isMap(value) ? value[numberTag] : undefined;
    if (typeof token !== 'string') return value;
    return /^-?\d+$/.test(token) ? BigInt(token) : Number(token);
  }) as Value;
}

/** Writes JSON as Python's `json.dumps` does. */
export function formatPythonJson(value: Value, formatFloat: (value: number) => string = jsonFloat): string {
  const format = (inner: Value): string => formatPythonJson(inner, formatFloat);
  if (Array.isArray(value)) return `[${value.map(format).join(', ')}]`;
  if (isMap(value)) {
    const entries = Object.entries(value).flatMap(([name, inner]) =>
      inner === undefined ? [] : [`${format(name)}: ${format(inner)}`],
    );
    return `{${entries.join(', ')}}`;
  }
  if (typeof value === 'bigint') return value.toString();
  return typeof value === 'number' ? formatFloat(value) : JSON.stringify(value);
}

function jsonFloat(value: number): string {
  return Number.isFinite(value) ? floatRepr(value) : String(value);
}

/** Strict JSON for any reader. It has no NaN or Infinity, so those are the strings that `float()` and `Number()` read. */
export function formatJson(data: unknown, indent?: number): string {
  return JSON.stringify(
    data,
    (_name, value: unknown) => {
      if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value.toString();
      return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
    },
    indent,
  );
}
