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
 * The Pareto front, then the front of what is left, and so on, up to `most` fronts. Each is in lexicographic order, and
 * ties keep theirs. In that order nothing dominates an earlier item, so each finds its front by bisection.
 */
export function paretoFronts<T>(items: readonly T[], lossesOf: (item: T) => Losses, most = Infinity): T[][] {
  const losses = items.map(lossesOf);
  // Nearly every comparison is settled by the first loss, which a long history reaches sooner in an array of its own.
  const first = new Float64Array(losses.map(([loss]) => loss!));
  const order = items.map((_, index) => index);
  order.sort((one, other) => first[one]! - first[other]! || lexicographic(losses[one]!, losses[other]!));
  const fronts: number[][] = [];
  const isBehind = (front: number[], point: Losses): boolean =>
    // With up to two objectives, a front's last item dominates the point if any does.
    point.length > 2
      ? front.some((index) => dominates(losses[index]!, point))
      : dominates(losses[front.at(-1)!]!, point);
  for (const index of order) {
    if (fronts.length === most && isBehind(fronts.at(-1)!, losses[index]!)) continue;
    let [low, high] = [0, fronts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBehind(fronts[middle]!, losses[index]!)) low = middle + 1;
      else high = middle;
    }
    (fronts[low] ??= []).push(index);
  }
  return fronts.map((front) => front.map((index) => items[index]!));
}
