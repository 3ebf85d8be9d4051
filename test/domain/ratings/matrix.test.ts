import { expect, test } from '@jest/globals';
import { inverse, Matrix } from 'ml-matrix';
import { Random } from '../../../domain/math/random.js';
import { cholesky, invert } from '../../../domain/ratings/matrix.js';

test.each([1, 2, 5, 13])('the inverse of a banded matrix of size %i agrees with ml-matrix', (size) => {
  const random = new Random(size);
  const factor = Matrix.eye(size).apply(function (this: Matrix, i, j) {
    if (i > j && i - j < 7) this.set(i, j, random.normal() / 2);
  });
  const matrix = factor.mmul(factor.transpose());
  const ours = invert(matrix.to2DArray().map((row) => Float64Array.from(row)));
  expect(
    Matrix.sub(
      ours.map((row) => [...row]),
      inverse(matrix),
    ).norm(),
  ).toBeLessThan(1e-8);
});

test('a matrix that is not positive definite is refused', () => {
  expect(() => cholesky([Float64Array.of(1, 2), Float64Array.of(2, 1)])).toThrow('not positive definite');
});
