import { dot } from '../math/statistics.js';
import { addScaled } from './matrix.js';

/** A convex function's derivatives at one point. */
export interface Derivatives {
  gradient: Float64Array;
  hessianDiagonal: Float64Array;
  hessianTimes(vector: Float64Array): Float64Array;
}

export interface ConvexFunction {
  valueAt(point: Float64Array): number;
  derivativesAt(point: Float64Array): Derivatives;
  /** How much of `step`, up to 1, can be taken before the derivatives at its start stop being a guide. */
  safeShareOf(step: Float64Array): number;
}

const maxSteps = 500;
/** Newton's method doubles the correct digits with each step, so a step that gains so little is the last one needed. */
const negligibleGain = 1e-12;
/** A sum over a million terms is only this exact, relative to its size. */
const roundingError = 1e-12;

/** Newton's method, with steps shortened until they go downhill. */
export function minimize(objective: ConvexFunction, start: Float64Array): { point: Float64Array; steps: number } {
  let point = start;
  let value = objective.valueAt(point);
  for (let steps = 1; steps <= maxSteps; steps++) {
    const derivatives = objective.derivativesAt(point);
    const step = newtonStep(derivatives);
    const slope = dot(derivatives.gradient, step);
    if (-slope < negligibleGain) return { point: moved(point, step, 1), steps };

    const ceiling = value + Math.abs(value) * roundingError;
    let length = objective.safeShareOf(step);
    while ((value = objective.valueAt(moved(point, step, length))) > ceiling + (slope * length) / 10) length /= 2;
    point = moved(point, step, length);
  }
  throw new Error(`Newton's method did not converge in ${maxSteps} steps.`);
}

function moved(point: Float64Array, step: Float64Array, length: number): Float64Array {
  return point.map((value, i) => value + length * step[i]!);
}

/** Solves `hessian × step = -gradient` by preconditioned conjugate gradients, which never form the matrix. */
function newtonStep(derivatives: Derivatives): Float64Array {
  const precondition = (vector: Float64Array): Float64Array =>
    vector.map((value, i) => value / derivatives.hessianDiagonal[i]!);
  const residual = derivatives.gradient.map((value) => -value);
  const step = new Float64Array(residual.length);
  let direction = precondition(residual);
  let error = dot(residual, direction);
  const smallEnough = error * 1e-6;

  for (let round = 0; error > smallEnough && round < 10 * step.length; round++) {
    const bent = derivatives.hessianTimes(direction);
    const length = error / dot(direction, bent);
    addScaled(step, direction, length);
    addScaled(residual, bent, -length);
    const downhill = precondition(residual);
    const nextError = dot(residual, downhill);
    direction = moved(downhill, direction, nextError / error);
    error = nextError;
  }
  return step;
}
