import { clamp } from '../../math/statistics.js';
import type { Integers, Numbers } from '../../spec/distributions.js';
import type { Value } from '../../values.js';
import { continuumOf, type Continuum } from './continuum.js';
import type { Dimension, FiniteDimension } from './dimension.js';
import { isNumeric } from './value-key.js';

/** In steps. It absorbs the rounding error of a division such as 0.3 / 0.1. */
const tolerance = 1e-9;

export function integerDimension({ min, max }: Integers): FiniteDimension {
  return evenDimension(
    max - min + 1n,
    (index) => min + index,
    (value) => (Number.isInteger(Number(value)) ? BigInt(value) - min : undefined),
  );
}

/** `q_uniform` as W&B's grid reads it: from min in steps of q, and short of max. */
export function stepDimension({ min = 0, max = 0, q = 1 }: Numbers): FiniteDimension {
  const [start, step] = [Number(min), Number(q)];
  const size = BigInt(Math.max(1, Math.ceil((Number(max) - start) / step - tolerance)));
  const allInts = [min, max, q].every((setting) => typeof setting === 'bigint');
  return evenDimension(
    size,
    (index) => (allInts ? BigInt(min) + index * BigInt(q) : tidy(start + Number(index) * step, Math.abs(start))),
    (value) => wholeSteps(Number(value) - start, step),
  );
}

export function numberDimension(numbers: Numbers): Dimension {
  const continuum = continuumOf(numbers);
  if (numbers.q !== undefined) return roundedDimension(continuum, numbers.q);
  return {
    type: 'continuous',
    size: undefined,
    quantile: (position) => continuum.quantile(position),
    position: (value) =>
      isNumeric(value) && value >= continuum.low && value <= continuum.high ? continuum.cdf(Number(value)) : undefined,
  };
}

/** Draws rounded to a multiple of `q`, which may take them past a bound, as in W&B. */
function roundedDimension(continuum: Continuum, q: bigint | number): Dimension {
  const step = Number(q);
  // A multiple that only an exact tie at a bound would round to is never drawn.
  const first = Math.floor(continuum.low / step + 0.5 + tolerance);
  const last = Math.max(first, Math.ceil(continuum.high / step - 0.5 - tolerance));
  const multiple = (count: number): Value => (typeof q === 'bigint' ? BigInt(count) * q : tidy(count * q));
  const countOf = (value: Value): number | undefined => {
    const count = isNumeric(value) ? wholeSteps(Number(value), step) : undefined;
    return count !== undefined && count >= first && count <= last ? Number(count) : undefined;
  };
  const scale = {
    type: 'discrete' as const,
    quantile: (position: number) => multiple(clamp(Math.round(continuum.quantile(position) / step), first, last)),
    position(value: Value) {
      const count = countOf(value);
      if (count === undefined) return undefined;
      return (continuum.cdf((count - 0.5) * step) + continuum.cdf((count + 0.5) * step)) / 2;
    },
  };
  if (!Number.isFinite(last)) return { ...scale, size: undefined };
  return {
    ...scale,
    size: BigInt(last - first + 1),
    at: (index) => multiple(first + Number(index)),
    indexOf(value) {
      const count = countOf(value);
      return count === undefined ? undefined : BigInt(count - first);
    },
  };
}

/** `size` equally likely numbers. `stepsTo` need not check that its answer is in range. */
function evenDimension(
  size: bigint,
  at: (index: bigint) => Value,
  stepsTo: (value: bigint | number) => bigint | undefined,
): FiniteDimension {
  const indexOf = (value: Value): bigint | undefined => {
    const index = isNumeric(value) ? stepsTo(value) : undefined;
    return index !== undefined && index >= 0n && index < size ? index : undefined;
  };
  return {
    type: 'discrete',
    size,
    at,
    indexOf,
    quantile(position) {
      const index = BigInt(Math.floor(position * Number(size)));
      return at(index < size ? index : size - 1n);
    },
    position(value) {
      const index = indexOf(value);
      return index === undefined ? undefined : (Number(index) + 0.5) / Number(size);
    },
  };
}

function wholeSteps(distance: number, step: number): bigint | undefined {
  const steps = distance / step;
  const isWhole = Math.abs(steps - Math.round(steps)) <= tolerance * Math.max(1, Math.abs(steps) / 1e5);
  return isWhole ? BigInt(Math.round(steps)) : undefined;
}

/** 0.3 in place of 0.30000000000000004. A sum is only as precise as its largest term, which `scale` gives. */
function tidy(x: number, scale = 0): number {
  const digits = 15 - Math.max(0, Math.ceil(Math.log10(scale / Math.abs(x))));
  return digits >= 1 ? Number(x.toPrecision(digits)) : 0;
}
