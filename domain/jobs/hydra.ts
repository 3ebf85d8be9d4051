import { pythonStr } from '../python.js';
import { isMap, type Value } from '../values.js';

/** Text that Hydra's grammar takes as it stands, unless it spells another type. */
const plainText = /^[\w/:+.$%*@?|-]+(?: +[\w/:+.$%*@?|-]+)*$/;
const otherType = /^(?:null|true|false|[+-]?(?:nan|inf|(?=\.?\d)[\d_]*(?:\.[\d_]*)?(?:e[+-]?[\d_]+)?))$/i;

/** A value as it must be written in an override for Hydra to read the same value back. */
export function hydraValue(value: Value): string {
  if (value === null) return 'null';
  if (typeof value === 'string') return plainText.test(value) && !otherType.test(value) ? value : quoted(value);
  return inner(value);
}

function inner(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(inner).join(', ')}]`;
  if (isMap(value)) return `{${Object.entries(value).map(entry).join(', ')}}`;
  if (value === null) return 'null';
  return typeof value === 'string' ? quoted(value) : pythonStr(value);
}

/** A key cannot be quoted. */
function entry([key, value]: [string, Value]): string {
  return `${key.replace(/[\\()[\]{}:=, \t]/g, '\\$&')}: ${inner(value)}`;
}

/** A backslash stands for itself, except in a run of them that leads up to a quote. */
function quoted(text: string): string {
  const escape = (run: string): string => (run.endsWith("'") ? `${run.slice(0, -1).repeat(2)}\\'` : run);
  return `'${text.replace(/\\+'?|'/g, escape).replace(/(?<!\\)\\+$/, '$&$&')}'`;
}
