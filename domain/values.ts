/**
 * A parameter's value as Python sees it. Scripts tell `1` from `1.0`, so an int is a bigint and a float is a number.
 */
export type Value = null | boolean | bigint | number | string | Value[] | ValueMap;

export interface ValueMap {
  [name: string]: Value;
}

/** A trial's values by name. A nested group of parameters is a nested map. */
export type Params = ValueMap;

export function isMap(value: unknown): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Nested maps as dotted names: `{a: {b: 1}}` gives `[['a.b', 1]]`. */
export function flatten(map: ValueMap, prefix = ''): [string, Value][] {
  return Object.entries(map).flatMap(([name, value]): [string, Value][] =>
    isMap(value) && Object.keys(value).length > 0 ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}

/** Finds `a.b` whether it is one dotted name or `b` inside the group `a`. */
export function lookUp(map: ValueMap, name: string): Value | undefined {
  if (Object.hasOwn(map, name)) return map[name];
  for (const [group, inner] of Object.entries(map)) {
    const found =
      isMap(inner) && name.startsWith(`${group}.`) ? lookUp(inner, name.slice(group.length + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}
