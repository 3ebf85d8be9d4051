import { isMap, type Value } from '../../values.js';

/** Equal for values that count as the same: 3.0 is 3, and the order of a map's keys is no matter. */
export function valueKey(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(valueKey).join()}]`;
  if (isMap(value)) {
    const names = Object.keys(value).sort();
    return `{${names.map((name) => `${JSON.stringify(name)}:${valueKey(value[name]!)}`).join()}}`;
  }
  if (typeof value === 'string') return JSON.stringify(value);
  return String(Number.isInteger(value) ? BigInt(value as number) : value);
}

export function isNumeric(value: Value): value is bigint | number {
  return typeof value === 'bigint' || Number.isFinite(value);
}
