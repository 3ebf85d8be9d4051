import { dot } from './statistics.js';

/** A smooth function's value and gradient. An infinite value marks a point to back away from. */
export interface Slope {
  value: number;
  gradient: readonly number[];
}

interface Step {
  move: number[];
  gradientChange: number[];
}

const memory = 8;
const longestMove = 2;
const mostHalvings = 8;

/** A local minimum near `start`, by L-BFGS with backtracking. It ends when a step gains less than `tolerance`. */
export function minimize(
  slopeAt: (point: readonly number[]) => Slope,
  start: readonly number[],
  { steps, tolerance }: { steps: number; tolerance: number },
): readonly number[] {
  let here = { point: start, ...slopeAt(start) };
  const past: Step[] = [];
  for (let count = 0; count < steps; count++) {
    const next = descend(slopeAt, here, direction(here.gradient, past));
    if (!next) break;
    const step = { move: add(next.point, here.point, -1), gradientChange: add(next.gradient, here.gradient, -1) };
    // A step along which the function curves down would spoil the estimate of its curvature.
    if (dot(step.move, step.gradientChange) > 1e-10) past.push(step);
    if (past.length > memory) past.shift();
    const gain = here.value - next.value;
    here = next;
    if (gain < tolerance) break;
  }
  return here.point;
}

type Visit = Slope & { point: readonly number[] };

function descend(slopeAt: (point: readonly number[]) => Slope, from: Visit, uphill: number[]): Visit | undefined {
  let length = Math.min(1, longestMove / Math.max(...uphill.map(Math.abs)));
  for (let halvings = 0; halvings < mostHalvings; halvings++, length /= 2) {
    const point = add(from.point, uphill, -length);
    const slope = slopeAt(point);
    if (slope.value < from.value - 1e-4 * length * dot(uphill, from.gradient)) return { point, ...slope };
  }
  return undefined;
}

/** The gradient times the inverse Hessian that the past steps imply. */
function direction(gradient: readonly number[], past: readonly Step[]): number[] {
  let vector = [...gradient];
  const weights: number[] = [];
  for (const { move, gradientChange } of past.toReversed()) {
    weights.unshift(dot(move, vector) / dot(move, gradientChange));
    vector = add(vector, gradientChange, -weights[0]!);
  }
  const last = past.at(-1);
  const scale = last
    ? dot(last.move, last.gradientChange) / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.max(1, ...vector.map(Math.abs));
  vector = vector.map((entry) => entry * scale);
  for (const [index, { move, gradientChange }] of past.entries()) {
    vector = add(vector, move, weights[index]! - dot(gradientChange, vector) / dot(move, gradientChange));
  }
  return vector;
}

function add(one: readonly number[], other: readonly number[], times: number): number[] {
  return one.map((entry, index) => entry + times * other[index]!);
}
