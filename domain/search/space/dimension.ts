import type { Value } from '../../values.js';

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
