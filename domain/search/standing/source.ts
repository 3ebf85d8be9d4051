import type { Random } from '../../math/random.js';
import type { Progress } from '../../stopping/progress.js';
import type { Params, Value } from '../../values.js';
import type { Observation } from '../sampler.js';
import type { Dimension } from '../space/dimension.js';
import { valueAt, type Position, type Space } from '../space/space.js';
import { isNumeric } from '../space/value-key.js';
import { standingsOf, type Placed } from './standings.js';
import { kernelFor, mostTelling, surfaceThrough } from './surface.js';

/** What an earlier search says about this space. Only its ranking is used, so the scale of its losses is no matter. */
export interface Source {
  /** Its best points, best first, with NaN on the axes that it says nothing of. */
  leaders: Placed[];
  /** The standing that it expects. */
  predict(position: Position): number;
}

const mostPoints = 128;
const leaderCount = 8;
/** Added for each value that had to be moved into the space. */
const doubtOfMoving = 0.5;

/** Undefined if the trials have no result, or no parameter of this space. */
export function sourceFrom(space: Space, trials: readonly Observation[], progress: Progress): Source | undefined {
  const moves = new Map<Observation, number>();
  const placed = trials.flatMap((trial): Placed[] => {
    const values = space.axes.map(({ path }) => valueAt(trial.params, path));
    const exact = space.axes.map(({ dimension }, axis) =>
      values[axis] === undefined ? NaN : dimension.position(values[axis]),
    );
    const position = exact.map((x, axis) => x ?? nearestPosition(space.axes[axis]!.dimension, values[axis]!));
    moves.set(trial, exact.filter((x) => x === undefined).length);
    return position.every(Number.isNaN) ? [] : [{ trial, position }];
  });
  const standings = standingsOf(placed, progress).map((standing) => ({
    ...standing,
    doubt: standing.doubt + doubtOfMoving * moves.get(standing.trial)!,
  }));
  const scored = standings.filter(({ trial }) => trial.state !== 'failed');
  if (scored.length === 0) return undefined;

  const surface = surfaceThrough(space, mostTelling(standings, mostPoints), kernelFor(space, standings));
  const known = new WeakMap<Position, number>();
  return {
    leaders: scored.slice(0, Math.min(leaderCount, Math.ceil(scored.length / 3))),
    predict: (position) => known.get(position) ?? known.set(position, surface(position).mean).get(position)!,
  };
}

/** Each source's best point, then each one's second, and so on. An axis that a source says nothing of is drawn. */
export function leadersOf(space: Space, sources: readonly Source[], random: Random): Params[] {
  const byRank = Array.from({ length: leaderCount }, (_, rank) =>
    sources.flatMap(({ leaders }) => leaders.slice(rank, rank + 1)),
  );
  return byRank.flat().map(({ trial, position }) => {
    const assignment = space.assignmentAt(position.map((x) => (Number.isNaN(x) ? random.uniform() : x)));
    for (const leaf of assignment.keys()) {
      // By way of its position, 0.012 would come back as 0.011999999999999997.
      const value = valueAt(trial.params, leaf.path) ?? null;
      if (leaf.dimension.type === 'continuous' && leaf.dimension.position(value) !== undefined)
        assignment.set(leaf, Number(value));
    }
    return space.toParams(assignment);
  });
}

/** Where the nearest value to a number lies, by bisection. A value that has no nearest gives NaN. */
function nearestPosition(dimension: Dimension, value: Value): number {
  if (dimension.type === 'categorical' || !isNumeric(value)) return NaN;
  const gapAt = (x: number): number => Number(dimension.quantile(x)) - Number(value);
  const rises = gapAt(1) > gapAt(0);
  let [low, high] = [0, 1];
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    if (gapAt(middle) < 0 === rises) low = middle;
    else high = middle;
  }
  const nearest = Math.abs(gapAt(low)) < Math.abs(gapAt(high)) ? low : high;
  return dimension.position(dimension.quantile(nearest)) ?? nearest;
}
