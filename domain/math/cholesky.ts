/**
 * The factor L of a positive definite matrix L Lᵀ. Matrices are flat and row by row, and only their lower triangles are
 * read or written. This is the inner loop of the search and of ratings, for which ml-matrix is far too slow.
 */
export class Cholesky {
  private constructor(
    private readonly lower: Float64Array,
    private readonly size: number,
  ) {}

  /** Overwrites `matrix`. Undefined if it is not positive definite. */
  static of(matrix: Float64Array, size: number): Cholesky | undefined {
    for (let row = 0; row < size; row++) {
      const start = row * size;
      // Leading zeros stay zero, and most models of a league meet only their contemporaries.
      let first = 0;
      while (first + 2 <= row && matrix[start + first] === 0 && matrix[start + first + 1] === 0) first += 2;
      for (let column = first; column <= row; column++) {
        const known = dotOfRuns(matrix, start + first, matrix, column * size + first, column - first);
        const rest = matrix[start + column]! - known;
        if (column === row && !(rest > 0)) return undefined;
        matrix[start + column] = column === row ? Math.sqrt(rest) : rest / matrix[column * size + column]!;
      }
    }
    return new Cholesky(matrix, size);
  }

  logDeterminant(): number {
    let total = 0;
    for (let row = 0; row < this.size; row++) total += 2 * Math.log(this.lower[row * this.size + row]!);
    return total;
  }

  /** Overwrites `vector` with L⁻¹ times it. */
  whiten(vector: Float64Array): Float64Array {
    const { lower, size } = this;
    for (let row = 0; row < size; row++) {
      vector[row] = (vector[row]! - dotOfRuns(lower, row * size, vector, 0, row)) / lower[row * size + row]!;
    }
    return vector;
  }

  /** L times `vector`, which turns independent noise into noise with the matrix as its covariance. */
  colour(vector: Float64Array): Float64Array {
    return vector.map((_, row) => dotOfRuns(this.lower, row * this.size, vector, 0, row + 1));
  }

  solve(right: ArrayLike<number>): Float64Array {
    const { lower, size } = this;
    const vector = this.whiten(Float64Array.from(right));
    for (let row = size - 1; row >= 0; row--) {
      const solved = (vector[row]! /= lower[row * size + row]!);
      for (let column = 0; column < row; column++) vector[column]! -= solved * lower[row * size + column]!;
    }
    return vector;
  }

  inverse(): Float64Array {
    const { lower, size } = this;
    // Row i of this is column i of L⁻¹, so that every product below runs along rows.
    const columns = new Float64Array(size * size);
    for (let column = 0; column < size; column++) {
      const start = column * size + column;
      for (let row = column; row < size; row++) {
        const rest = (row === column ? 1 : 0) - dotOfRuns(lower, row * size + column, columns, start, row - column);
        columns[column * size + row] = rest / lower[row * size + row]!;
      }
    }
    const inverse = new Float64Array(size * size);
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) {
        inverse[row * size + column] = dotOfRuns(columns, row * size + row, columns, column * size + row, size - row);
      }
    }
    return inverse;
  }
}

/** The dot product of a run of entries in one array and a run in another. */
export function dotOfRuns(
  one: Float64Array,
  from: number,
  other: Float64Array,
  otherFrom: number,
  length: number,
): number {
  // Two sums let the processor overlap its additions.
  let even = 0;
  let odd = 0;
  let index = 0;
  for (; index + 1 < length; index += 2) {
    even += one[from + index]! * other[otherFrom + index]!;
    odd += one[from + index + 1]! * other[otherFrom + index + 1]!;
  }
  return even + odd + (index < length ? one[from + index]! * other[otherFrom + index]! : 0);
}
