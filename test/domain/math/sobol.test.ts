import { expect, test } from '@jest/globals';
import { scrambledSobol, sobolWords } from '../../../domain/math/sobol.js';

// The expected points are 1024 times those of SciPy 1.17's qmc.Sobol(64, scramble=False).
const point = (dimensions: number, index: number): number[] => sobolWords(dimensions)(index).map((word) => word >>> 22);

test("the first points are SciPy's", () => {
  expect([0, 1, 2, 3, 4, 5, 6, 7].map((index) => point(5, index))).toEqual([
    [0, 0, 0, 0, 0],
    [512, 512, 512, 512, 512],
    [768, 256, 256, 256, 768],
    [256, 768, 768, 768, 256],
    [384, 384, 640, 896, 384],
    [896, 896, 128, 384, 896],
    [640, 128, 896, 640, 640],
    [128, 640, 384, 128, 128],
  ]);
});

test("point 682, which uses ten direction numbers of each dimension, is SciPy's", () => {
  expect(point(64, 682)).toEqual([
    1023, 261, 749, 451, 921, 263, 753, 303, 735, 669, 333, 275, 239, 987, 677, 753, 459, 411, 237, 429, 557, 29, 583,
    499, 23, 135, 59, 989, 723, 359, 425, 731, 185, 877, 311, 215, 67, 637, 645, 293, 113, 995, 745, 633, 619, 409, 23,
    39, 437, 857, 571, 659, 737, 419, 599, 227, 675, 883, 795, 51, 255, 315, 615, 607,
  ]);
});

test('scrambling keeps one point in each slice of an axis, and in each cell of the first two', () => {
  const pointAt = scrambledSobol(64, 3);
  const points = Array.from({ length: 64 }, (_, index) => pointAt(index));
  const slices = points[0]!.map((_, axis) => new Set(points.map((units) => Math.floor(64 * units[axis]!))).size);
  expect(slices).toEqual(Array(64).fill(64));
  expect(new Set(points.map(([x = 0, y = 0]) => `${Math.floor(8 * x)} ${Math.floor(8 * y)}`)).size).toBe(64);
});

test('dimensions beyond the table are filled too', () => {
  expect(new Set(scrambledSobol(100, 1)(0).filter((unit) => unit > 0 && unit < 1)).size).toBe(100);
});
