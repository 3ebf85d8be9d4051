import { paretoFronts, type Losses } from './fronts.js';

/** Its lower and upper bound on each objective. A lower bound may be -Infinity. */
export type Box = readonly (readonly [lower: number, upper: number])[];

/** Boxes that do not overlap, and together hold all that is better than `corner` and that no point dominates. */
export function undominatedBoxes(points: readonly Losses[], corner: Losses): Box[] {
  const [limit, ...others] = corner;
  if (limit === undefined) return points.length === 0 ? [[]] : [];
  const inside = points.filter((point) => point.every((loss, objective) => loss < corner[objective]!));
  const front = paretoFronts(inside, (point) => point)[0] ?? [];
  // Between two neighbouring values of the first objective, the same points decide on the others.
  const edges = [...new Set([-Infinity, ...front.map(([first]) => first!), limit])];
  return edges.slice(0, -1).flatMap((lower, index) => {
    const deciding = front.filter(([first]) => first! <= lower).map(([, ...rest]) => rest);
    return undominatedBoxes(deciding, others).map((box): Box => [[lower, edges[index + 1]!], ...box]);
  });
}
