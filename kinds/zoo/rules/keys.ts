export function pairKey(number: number): string {
  return `pair-${String(number).padStart(4, '0')}`;
}

/** A pair's first model moves first in match 1, and second in match 2. */
export function matchKeys(pair: string): [string, string] {
  return [`${pair}/1`, `${pair}/2`];
}
