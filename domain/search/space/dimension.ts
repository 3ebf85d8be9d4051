import type { Distribution } from '../../spec/distributions.js';
import type { Value } from '../../values.js';
import { choiceDimension } from './choice.js';
import { integerDimension, numberDimension, stepDimension } from './numeric.js';

/** One parameter's values, laid along [0, 1] so that a uniform position gives a draw from its distribution. */
interface Scale {
  /** Real numbers; numbers with gaps between them; or values with no order. */
  type: 'continuous' | 'discrete' | 'categorical';
  quantile(position: number): Value;
  /** The middle of the stretch that gives `value`, or undefined if the value lies outside the distribution. */
  position(value: Value): number | undefined;
}

export interface FiniteDimension extends Scale {
  size: bigint;
  at(index: bigint): Value;
  indexOf(value: Value): bigint | undefined;
}

export type Dimension = FiniteDimension | (Scale & { size: undefined });

export function createDimension(distribution: Distribution, inGrid: boolean): Dimension {
  switch (distribution.kind) {
    case 'choice':
      return choiceDimension(distribution, inGrid);
    case 'integers':
      return integerDimension(distribution);
    case 'numbers':
      return inGrid && distribution.name === 'q_uniform' ? stepDimension(distribution) : numberDimension(distribution);
  }
}
