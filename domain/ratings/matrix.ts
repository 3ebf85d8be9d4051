import { Cholesky } from '../math/cholesky.js';

/** A square matrix, by rows. */
export type Matrix = Float64Array[];

export function zeroMatrix(size: number): Matrix {
  return Array.from({ length: size }, () => new Float64Array(size));
}

/** Adds `scale * addend` to `target`. */
export function addScaled(target: Float64Array, addend: Float64Array, scale: number): void {
  for (let i = 0; i < target.length; i++) target[i]! += scale * addend[i]!;
}

/** The factor of a matrix that must be symmetric and positive definite. */
export function cholesky(matrix: Matrix): Cholesky {
  const size = matrix.length;
  const flat = new Float64Array(size * size);
  for (const [i, row] of matrix.entries()) flat.set(row, i * size);
  const factor = Cholesky.of(flat, size);
  if (factor === undefined) throw new RangeError('The matrix is not positive definite.');
  return factor;
}

/** The inverse of a symmetric, positive definite matrix. */
export function invert(matrix: Matrix): Matrix {
  const size = matrix.length;
  const lower = cholesky(matrix).inverse();
  const inverse = zeroMatrix(size);
  for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) inverse[i]![j] = inverse[j]![i] = lower[i * size + j]!;
  return inverse;
}
