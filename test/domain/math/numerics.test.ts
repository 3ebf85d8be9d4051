import { describe, expect, test } from '@jest/globals';
import { betaCdf, betaQuantile } from '../../../domain/math/beta.js';
import { Cholesky } from '../../../domain/math/cholesky.js';
import { minimize, type Slope } from '../../../domain/math/minimize.js';
import { logExpectedExcess, logNormalCdf } from '../../../domain/math/normal.js';

const near = (numbers: number[], digits = 10): unknown[] => numbers.map((number) => expect.closeTo(number, digits));

describe("special functions agree with SciPy's", () => {
  test.each([
    [0.3, 2, 5, 0.579825],
    [0.9, 0.5, 0.5, 0.7951672353008665],
    [1e-8, 0.1, 3, 0.18305516339643102],
    [0.51, 400, 380, 0.4371712686418794],
  ])('beta at %d with a = %d and b = %d', (x, a, b, probability) => {
    expect([betaCdf(x, a, b), betaQuantile(probability, a, b) / x]).toEqual(near([probability, 1]));
  });

  test.each([
    [-3, -6.60772622151035, -7.869686059603047],
    [-24, -292.09872100320786, -295.28022323480485],
    [-26, -342.17850892992794, -345.439546722318],
    [-200, -20006.21728089819, -20011.515648259738],
  ])('the normal tail at %d', (z, logCdf, logExcess) => {
    expect([logNormalCdf(z), logExpectedExcess(z)]).toEqual(near([logCdf, logExcess], 5));
  });
});

test('a Cholesky factor solves, inverts and gives the determinant', () => {
  const factor = Cholesky.of(Float64Array.of(2, 0, 0, -1, 2, 0, 0, -1, 2), 3)!;
  expect([...factor.solve([0, 0, 4])]).toEqual(near([1, 2, 3]));
  expect([...factor.inverse()]).toEqual(near([0.75, 0, 0, 0.5, 1, 0, 0.25, 0.5, 0.75]));
  expect(factor.logDeterminant()).toBeCloseTo(Math.log(4), 10);
});

test('a matrix that is not positive definite has no factor', () => {
  expect(Cholesky.of(Float64Array.of(1, 0, 2, 1), 2)).toBeUndefined();
});

test("L-BFGS follows Rosenbrock's valley to its end", () => {
  const slopeAt = ([x = 0, y = 0]: readonly number[]): Slope => ({
    value: 100 * (y - x * x) ** 2 + (1 - x) ** 2,
    gradient: [-400 * x * (y - x * x) - 2 * (1 - x), 200 * (y - x * x)],
  });
  expect(minimize(slopeAt, [0, 1], { steps: 100, tolerance: 1e-14 })).toEqual(near([1, 1], 4));
});
