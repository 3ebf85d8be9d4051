import { pythonRepr } from '../python.js';
import type { Value } from '../values.js';
import { ExpressionError } from './tree.js';

type Operation = (left: Value, right: Value) => Value;

export const isNumeric = (value: Value | undefined): value is number | bigint | boolean =>
  typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean';

export function numberOf(value: Value): number {
  if (isNumeric(value)) return Number(value);
  throw new ExpressionError(`needs a number where it gets ${pythonRepr(value)}. Test for that value first.`);
}

export function isTruthy(value: Value): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value) || Number.isNaN(value);
}

function isEqual(left: Value, right: Value): boolean {
  if (isNumeric(left) && isNumeric(right)) return Number(left) === Number(right);
  if (!Array.isArray(left) || !Array.isArray(right)) return left === right;
  return left.length === right.length && left.every((item, index) => isEqual(item, right[index] as Value));
}

function itemsOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  throw new ExpressionError(`needs a list where it gets ${pythonRepr(value)}. Write one as [1, 2].`);
}

function isIn(item: Value, all: Value): boolean {
  if (typeof item === 'string' && typeof all === 'string') return all.includes(item);
  return itemsOf(all).some((other) => isEqual(item, other));
}

export function itemAt(list: Value, index: Value): Value {
  const item = itemsOf(list).at(numberOf(index));
  if (item !== undefined) return item;
  throw new ExpressionError(`asks for item ${numberOf(index)} of ${pythonRepr(list)}. Test its len() first.`);
}

function onNumbers(operate: (left: number, right: number) => Value): Operation {
  return (left, right) => operate(numberOf(left), numberOf(right));
}

function dividing(operate: (left: number, right: number) => number): Operation {
  return onNumbers((left, right) => {
    if (right === 0) throw new ExpressionError('divides by zero. Test for that first, as in b != 0 and a / b < 1.');
    return operate(left, right);
  });
}

/** Python's remainder has the divisor's sign. */
function remainder(left: number, right: number): number {
  const rest = left % right;
  return rest !== 0 && rest < 0 !== right < 0 ? rest + right : rest;
}

export const operations: Record<string, Operation> = {
  '+': onNumbers((left, right) => left + right),
  '-': onNumbers((left, right) => left - right),
  '*': onNumbers((left, right) => left * right),
  // Node makes 10 ** -5 a little more than 1e-5.
  '**': onNumbers((left, right) => (Number.isInteger(right) && right < 0 ? 1 / left ** -right : left ** right)),
  '/': dividing((left, right) => left / right),
  '//': dividing((left, right) => Math.round((left - remainder(left, right)) / right)),
  '%': dividing(remainder),
  '<': onNumbers((left, right) => left < right),
  '<=': onNumbers((left, right) => left <= right),
  '>': onNumbers((left, right) => left > right),
  '>=': onNumbers((left, right) => left >= right),
  '==': isEqual,
  '!=': (left, right) => !isEqual(left, right),
  is: isEqual,
  'is not': (left, right) => !isEqual(left, right),
  in: isIn,
  'not in': (left, right) => !isIn(left, right),
};

type Builtin = (...values: Value[]) => Value;

const ofNumber =
  (operate: (value: number) => number): Builtin =>
  (value) =>
    operate(numberOf(value));

/** Each takes one argument, except those in `takeMany`. */
export const builtins = new Map<string, Builtin>([
  ['min', (...values) => Math.min(...values.flat().map(numberOf))],
  ['max', (...values) => Math.max(...values.flat().map(numberOf))],
  ['sum', (list) => itemsOf(list).reduce<number>((sum, item) => sum + numberOf(item), 0)],
  ['len', (value) => (typeof value === 'string' ? [...value] : itemsOf(value)).length],
  ...(['abs', 'ceil', 'floor', 'sqrt', 'exp', 'log', 'log2', 'log10'] as const).map((name): [string, Builtin] => [
    name,
    ofNumber((value) => Math[name](value)),
  ]),
]);

export const takeMany = ['min', 'max'];
