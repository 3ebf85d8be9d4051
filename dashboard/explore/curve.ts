import { mean } from '../../domain/math/statistics.js';

/** One metric of one trial, as JSON can hold it: what is not finite is text, such as `NaN`. */
export interface Curve {
  steps: number[];
  values: (number | string)[];
  /** Its script gave no steps that rise, so its reports are counted instead, from 1. */
  isByReport?: boolean;
}

/** By trial or job, and then by metric. */
export type Curves = Record<string, Record<string, Curve>>;

export interface Point {
  x: number;
  y: number;
  /** The least and most of the repeats, if `y` is their mean. */
  band?: [number, number];
}

export function pointsOf({ steps, values }: Curve): Point[] {
  return steps.map((x, index) => ({ x, y: Number(values[index]) }));
}

/** A moving average that forgets by `weight`, from 0 to 1, with no pull towards zero at its start. NaN stays in place. */
export function smoothed(points: readonly Point[], weight: number): Point[] {
  let [sum, total] = [0, 0];
  return points.map(({ x, y }) => {
    if (!Number.isFinite(y)) return { x, y };
    [sum, total] = [weight * sum + y, weight * total + 1];
    return { x, y: sum / total };
  });
}

/** At each step of any, the mean of those that reach it. If one of them is NaN there, so is the mean. */
export function meanOf(repeats: readonly Point[][]): Point[] {
  if (repeats.length === 1) return repeats[0] as Point[];
  const steps = [...new Set(repeats.flatMap((points) => points.map(({ x }) => x)))].sort((a, b) => a - b);
  const columns = repeats.map((points) => valuesAt(points, steps));
  return steps.map((x, index) => {
    const values = columns.flatMap((column) => column[index] ?? []);
    return { x, y: mean(values), band: [Math.min(...values), Math.max(...values)] };
  });
}

function valuesAt(points: readonly Point[], steps: readonly number[]): (number | undefined)[] {
  let next = 0;
  return steps.map((x) => {
    while ((points[next]?.x ?? Infinity) < x) next++;
    const [from, to] = [points[next - 1], points[next]];
    if (to?.x === x) return to.y;
    if (from === undefined || to === undefined) return undefined;
    return Number.isFinite(to.y) ? from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x) : from.y;
  });
}
