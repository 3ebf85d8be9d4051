/** One loss for each objective. Lower is better. */
export type Losses = readonly number[];

/** No worse in any objective, and better in one. */
export function dominates(one: Losses, other: Losses): boolean {
  return one.every((loss, index) => loss <= other[index]!) && one.some((loss, index) => loss < other[index]!);
}

/** By the first objective, and on a tie by the next. */
export function lexicographic(one: Losses, other: Losses): number {
  const index = one.findIndex((loss, index) => loss !== other[index]);
  return index < 0 ? 0 : one[index]! - other[index]!;
}

/**
 * The Pareto front, then the front of what is left, and so on. Each is in lexicographic order, and ties keep theirs.
 * In that order nothing dominates an earlier item, so each finds its front by bisection.
 */
export function paretoFronts<T>(items: readonly T[], lossesOf: (item: T) => Losses): T[][] {
  // Nearly every comparison is settled by the first loss, which is quicker to reach here than in its list.
  const sorted = items.map((item) => {
    const losses = lossesOf(item);
    return { item, losses, first: losses[0]! };
  });
  sorted.sort((one, other) => one.first - other.first || lexicographic(one.losses, other.losses));
  const fronts: (typeof sorted)[] = [];
  for (const entry of sorted) {
    const beatsEntry = ({ losses }: typeof entry): boolean => dominates(losses, entry.losses);
    // With up to two objectives, a front's last item dominates the entry if any does.
    const isBehind = (front: typeof sorted): boolean =>
      entry.losses.length > 2 ? front.some(beatsEntry) : beatsEntry(front.at(-1)!);
    let [low, high] = [0, fronts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBehind(fronts[middle]!)) low = middle + 1;
      else high = middle;
    }
    (fronts[low] ??= []).push(entry);
  }
  return fronts.map((front) => front.map(({ item }) => item));
}
