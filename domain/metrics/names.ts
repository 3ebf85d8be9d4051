export interface Named {
  name: string;
  aliases?: readonly string[];
  /** The name without the folder or split before it. */
  tag?: string;
}

/** A name that is printed with spaces is the same with underscores. */
export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}

export function loosened(name: string): string {
  return name.toLowerCase().replace(/[_/.]/g, ' ');
}

/**
 * Those that `wanted` may mean: the ones that fit it most closely, and no others. `isExact` is false if they have more
 * words before it, as `val loss` has before `loss`.
 */
export function matchName<T extends Named>(wanted: string, all: readonly T[]): { matches: T[]; isExact: boolean } {
  for (const spell of [(name: string): string => name, spaced, loosened]) {
    const byName = all.filter(({ name }) => spell(name) === spell(wanted));
    const matches =
      byName.length > 0 ? byName : all.filter(({ aliases }) => aliases?.some((name) => spell(name) === spell(wanted)));
    if (matches.length > 0) return { matches, isExact: true };
  }
  const endsSo = ({ name, tag = name }: T): boolean =>
    tag.split(' ').some((_, index, words) => loosened(words.slice(index).join(' ')) === loosened(wanted));
  return { matches: all.filter(endsSo), isExact: false };
}
