import type { Distribution } from '../../domain/spec/distributions.js';
import type { Parameters } from '../../domain/spec/parameters.js';
import { naturalOrder } from '../../domain/text.js';
import { lookUp, type Params, type Value } from '../../domain/values.js';
import type { Cell } from '../explore/rows.js';
import { formatValue, shorten } from '../format.js';

/** A parameter that a sweep varies, under its dotted name. */
export interface Varied {
  name: string;
  scale: 'linear' | 'log' | 'point';
  isNumeric: boolean;
}

export function variedParameters(parameters: Parameters, prefix = ''): Varied[] {
  return Object.entries(parameters).flatMap(([name, parameter]) => {
    if ('parameters' in parameter) return variedParameters(parameter.parameters, `${prefix}${name}.`);
    const { distribution } = parameter;
    const isConstant = distribution.kind === 'choice' && distribution.values.length === 1;
    return isConstant
      ? []
      : [{ name: prefix + name, scale: scaleOf(distribution), isNumeric: isNumeric(distribution) }];
  });
}

/** Where a trial lies on a parameter's axis. Undefined if `when` switched the parameter off. */
export function coordinateOf({ name, scale }: Varied, params: Params): number | string | undefined {
  const value = lookUp(params, name);
  if (value === undefined) return undefined;
  if (scale === 'point') return formatValue(value);
  const number = Number(value);
  return Number.isFinite(number) && (scale === 'linear' || number > 0) ? number : undefined;
}

/** The distinct values of a `point` axis, in order. */
export function levelsOf(coordinates: readonly (number | string)[]): string[] {
  return [...new Set(coordinates.map(String))].sort((a, b) => Number(a) - Number(b) || naturalOrder(a, b));
}

function scaleOf(distribution: Distribution): Varied['scale'] {
  if (distribution.kind !== 'choice') return distribution.kind === 'numbers' && distribution.log ? 'log' : 'linear';
  return isNumeric(distribution) && distribution.values.length > 12 ? 'linear' : 'point';
}

function isNumeric(distribution: Distribution): boolean {
  const isNumber = (value: unknown): boolean => typeof value === 'number' || typeof value === 'bigint';
  return distribution.kind !== 'choice' || distribution.values.every(isNumber);
}

export function valueCell(value: Value | undefined): Cell {
  if (value === undefined) return '';
  if (typeof value !== 'number' || !Number.isFinite(value)) return shorten(formatValue(value), 200);
  return Number(value.toPrecision(8)) === value ? { text: formatValue(value), key: value } : value;
}
