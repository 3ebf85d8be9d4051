import { Cholesky } from '../../math/cholesky.js';
import type { Position } from '../space/space.js';
import type { Kernel, Metric } from './kernel.js';

/** The positions that a process is fitted at, with the gaps between each pair worked out once. */
export class Sites {
  readonly axes: number;
  private readonly gaps: Float64Array;

  constructor(
    readonly metric: Metric,
    readonly positions: readonly Position[],
  ) {
    this.axes = positions[0]?.length ?? 0;
    this.gaps = new Float64Array(this.offset(positions.length, 0));
    for (const [row, position] of positions.entries()) {
      for (let column = 0; column <= row; column++) {
        metric(position, positions[column]!, this.gaps, this.offset(row, column));
      }
    }
  }

  /** Factors the covariance of noisy values at the sites. */
  factor(kernel: Kernel, noises: readonly number[]): Cholesky | undefined {
    const size = this.positions.length;
    const matrix = new Float64Array(size * size);
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) {
        matrix[row * size + column] = kernel.covariance(this.gaps, this.offset(row, column));
      }
      matrix[row * size + row]! += noises[row]!;
    }
    return Cholesky.of(matrix, size);
  }

  /** The gradient of the negative log likelihood with respect to the kernel's settings, given K⁻¹ and K⁻¹y. */
  gradient(kernel: Kernel, inverse: Float64Array, weights: Float64Array): Float64Array {
    const size = this.positions.length;
    const gradient = new Float64Array(3 + this.axes);
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) {
        const factor = inverse[row * size + column]! - weights[row]! * weights[column]!;
        kernel.addGradient(this.gaps, this.offset(row, column), column === row ? factor / 2 : factor, gradient);
      }
    }
    return gradient;
  }

  private offset(row: number, column: number): number {
    return ((row * (row + 1)) / 2 + column) * this.axes;
  }
}
