import { isMap, type Value } from './values.js';

/** What Python's `str()` prints. */
export function pythonStr(value: Value): string {
  return typeof value === 'string' ? value : pythonRepr(value);
}

/** What Python's `repr()` prints. */
export function pythonRepr(value: Value): string {
  if (value === null) return 'None';
  if (Array.isArray(value)) return `[${value.map(pythonRepr).join(', ')}]`;
  if (isMap(value)) {
    const entries = Object.entries(value).map(([name, inner]) => `${stringRepr(name)}: ${pythonRepr(inner)}`);
    return `{${entries.join(', ')}}`;
  }
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'bigint') return value.toString();
  return typeof value === 'number' ? floatRepr(value) : stringRepr(value);
}

export function floatRepr(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (Object.is(value, -0)) return '-0.0';
  const [digits, power] = value.toExponential().split('e') as [string, string];
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 16) return Number.isInteger(value) ? `${value}.0` : String(value);
  return `${digits}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

const escapes: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function stringRepr(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/\\|(?! )[\p{C}\p{Z}]/gu, (character) => escapes[character] ?? hexEscape(character));
  return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
}

function hexEscape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}

/** The text of a string that `repr()` has printed, quotes and all. */
export function readStringRepr(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/g, (escape) => {
      if (escape.length > 2) return String.fromCodePoint(parseInt(escape.slice(2), 16));
      return Object.keys(escapes).find((character) => escapes[character] === escape) ?? escape.slice(1);
    });
}
