import { resolveSearch } from '../../domain/spec/auto.js';
import { section } from '../../domain/spec/fields.js';
import { searchKeys, type SearchSpec, type WrittenSearch } from '../../domain/spec/search.js';
import type { Params, ValueMap } from '../../domain/values.js';

export interface Problem {
  name: string;
  /** As in a sweep file. */
  parameters: ValueMap;
  /** The true loss, or NaN where a trial diverges. */
  loss(params: Params): number;
  minimum: number;
  /** The standard deviation of the noise in what a trial reports. */
  noise?: number;
}

export const uniform = (min: number, max: number): ValueMap => ({ min, max });
export const logUniform = (min: number, max: number): ValueMap => ({ distribution: 'log_uniform_values', min, max });
export const integer = (min: number, max: number): ValueMap => ({ min: BigInt(min), max: BigInt(max) });

export function cube(dimensions: number, min: number, max: number): ValueMap[] {
  return Array<ValueMap>(dimensions).fill(uniform(min, max));
}

/** A problem whose parameters are the numbers x0, x1 and so on. */
export function overVector(name: string, axes: ValueMap[], minimum: number, loss: (x: number[]) => number): Problem {
  return {
    name,
    parameters: Object.fromEntries(axes.map((axis, index) => [`x${index}`, axis])),
    loss: (params) => loss(axes.map((_, index) => Number(params[`x${index}`]))),
    minimum,
  };
}

export function specFor(method: WrittenSearch['method'], parameters: ValueMap): SearchSpec {
  return resolveSearch(section(searchKeys).parse({ method, parameters }));
}
