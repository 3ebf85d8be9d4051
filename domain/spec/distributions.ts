import type { z } from 'zod';
import type { Value } from '../values.js';
import { anyValue, field, FieldError, intOrFloat, oneOf, real } from './fields.js';

type Numeric = bigint | number;

/** The law of a number before it is exponentiated or rounded. */
export type Law =
  | { type: 'uniform'; min: number; max: number }
  | { type: 'normal'; mu: number; sigma: number }
  | { type: 'beta'; a: number; b: number };

export interface Choice {
  kind: 'choice';
  values: Value[];
  probabilities?: number[];
}

export interface Integers {
  kind: 'integers';
  min: bigint;
  max: bigint;
}

export interface Numbers {
  kind: 'numbers';
  name: DistributionName;
  law: Law;
  /** The law gives the value's natural logarithm. */
  log: boolean;
  /** The bounds as they were written, where the distribution has any. */
  min?: Numeric;
  max?: Numeric;
  /** Values are multiples of this, and ints if it is one. */
  q?: Numeric;
}

/** W&B's eighteen distributions come down to these three. */
export type Distribution = Choice | Integers | Numbers;

const settingsByName = {
  constant: ['value'],
  categorical: ['values', 'probabilities'],
  categorical_w_probabilities: ['values', 'probabilities'],
  int_uniform: ['min', 'max'],
  uniform: ['min', 'max'],
  q_uniform: ['min', 'max', 'q'],
  log_uniform: ['min', 'max'],
  q_log_uniform: ['min', 'max', 'q'],
  log_uniform_values: ['min', 'max'],
  q_log_uniform_values: ['min', 'max', 'q'],
  inv_log_uniform: ['min', 'max'],
  inv_log_uniform_values: ['min', 'max'],
  normal: ['mu', 'sigma'],
  q_normal: ['mu', 'sigma', 'q'],
  log_normal: ['mu', 'sigma'],
  q_log_normal: ['mu', 'sigma', 'q'],
  beta: ['a', 'b'],
  q_beta: ['a', 'b', 'q'],
};

export type DistributionName = keyof typeof settingsByName;

const distributionNames = Object.keys(settingsByName) as DistributionName[];

const aboveZero = (number: Numeric): boolean => number > 0;

const nonEmptyList = field((value) => {
  if (!Array.isArray(value)) throw new FieldError('must be a list, such as [16, 32]. For one value, use `value`.');
  if (value.length === 0) throw new FieldError('is empty. List at least one value.');
  return value;
});

export const distributionKeys = {
  distribution: oneOf(distributionNames).optional(),
  value: anyValue.optional(),
  values: nonEmptyList.optional(),
  probabilities: real
    .refine((probability) => probability >= 0, 'must not be negative.')
    .array()
    .optional(),
  min: intOrFloat.optional(),
  max: intOrFloat.optional(),
  q: intOrFloat.refine(aboveZero, 'must be above zero.').optional(),
  mu: real.optional(),
  sigma: real.refine(aboveZero, 'must be above zero.').optional(),
  a: real.refine(aboveZero, 'must be above zero.').optional(),
  b: real.refine(aboveZero, 'must be above zero.').optional(),
};

export type DistributionSettings = z.output<z.ZodObject<typeof distributionKeys>>;

export function settingsOf(name: DistributionName): readonly string[] {
  return settingsByName[name];
}
