// ml-matrix is far too slow at inverting the matrix of a large league; docs/ratings.md has the figures.

/** A square matrix, by rows. */
export type Matrix = Float64Array[];

export function zeroMatrix(size: number): Matrix {
  return Array.from({ length: size }, () => new Float64Array(size));
}

/** The sum of `a[i] * b[i]` from `start` up to, but not including, `end`. */
export function dot(a: Float64Array, b: Float64Array, start = 0, end = a.length): number {
  let sum = 0;
  let i = start;
  // Four terms at a time, because each addition to `sum` must wait for the one before.
  for (; i + 3 < end; i += 4)
    sum += a[i]! * b[i]! + a[i + 1]! * b[i + 1]! + (a[i + 2]! * b[i + 2]! + a[i + 3]! * b[i + 3]!);
  for (; i < end; i++) sum += a[i]! * b[i]!;
  return sum;
}

/** Adds `scale * addend` to `target`. */
export function addScaled(target: Float64Array, addend: Float64Array, scale: number): void {
  for (let i = 0; i < target.length; i++) target[i]! += scale * addend[i]!;
}

/** The lower triangle L for which L Lᵀ is `matrix`, which must be symmetric and positive definite. */
export function cholesky(matrix: Matrix): Matrix {
  const lower = zeroMatrix(matrix.length);
  for (const [i, row] of lower.entries()) {
    const source = matrix[i]!;
    // Leading zeros stay zero, and most models meet only their contemporaries.
    const start = source.findIndex((value) => value !== 0);
    for (let j = start; j < i; j++) row[j] = (source[j]! - dot(row, lower[j]!, start, j)) / lower[j]![j]!;
    const pivot = source[i]! - dot(row, row, start, i);
    if (!(pivot > 0)) throw new RangeError('The matrix is not positive definite.');
    row[i] = Math.sqrt(pivot);
  }
  return lower;
}

/** The inverse of a symmetric, positive definite matrix. */
export function invert(matrix: Matrix): Matrix {
  const size = matrix.length;
  const columns = columnsOfInverse(cholesky(matrix));
  const inverse = zeroMatrix(size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) inverse[i]![j] = inverse[j]![i] = dot(columns[i]!, columns[j]!, i, size);
  }
  return inverse;
}

function columnsOfInverse(lower: Matrix): Matrix {
  const columns = zeroMatrix(lower.length);
  for (const [j, column] of columns.entries()) {
    for (let i = j; i < lower.length; i++) column[i] = (Number(i === j) - dot(lower[i]!, column, j, i)) / lower[i]![i]!;
  }
  return columns;
}
