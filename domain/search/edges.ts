import type { SearchSpec } from '../spec/search.js';
import { lookUp, type Params, type Value } from '../values.js';
import { readLeaves, type Leaf } from './space/leaves.js';
import { isNumeric } from './space/value-key.js';

/** A parameter whose best value may lie beyond its range, and the key of the spec that would let the search see. */
export interface Edge {
  name: string;
  side: 'lower' | 'upper';
  value: Value;
  key: string;
  wider: Value;
}

/** As shares of a range. A value that is further out than every other is on the edge from further in. */
const margin = { always: 0.05, ifOutermost: 0.2 };

export function isSeedName(name: string): boolean {
  return /(^|[._-])(seed|random_state)$/i.test(name);
}

/** A bound of 0 or 1 is taken to be the parameter's own, and so is never an edge. */
export function edgesOf(spec: SearchSpec, best: Params, tried: readonly Params[]): Edge[] {
  return readLeaves(spec).leaves.flatMap((leaf) => {
    const value = lookUp(best, leaf.name);
    if (value === undefined || !isNumeric(value) || isSeedName(leaf.name)) return [];
    const others = tried.map((params) => Number(lookUp(params, leaf.name))).filter(Number.isFinite);
    const edge =
      leaf.distribution.kind === 'choice' ? edgeOfList(leaf, value, others) : edgeOfRange(leaf, value, others);
    return edge ? { ...edge, name: leaf.name, value, key: [...leaf.specPath, edge.key].join('.') } : [];
  });
}

type Widening = Pick<Edge, 'side' | 'key' | 'wider'>;

function edgeOfList({ distribution }: Leaf, value: bigint | number, others: number[]): Widening | undefined {
  if (distribution.kind !== 'choice' || distribution.probabilities || !distribution.values.every(isNumeric))
    return undefined;
  const { values } = distribution;
  const sorted = [...new Set(values.map(Number))].sort((a, b) => a - b);
  // Of two values, either is on an edge.
  const side =
    sorted.length < 3
      ? undefined
      : Number(value) === sorted[0]
        ? 'lower'
        : Number(value) === sorted.at(-1)
          ? 'upper'
          : undefined;
  if (side === undefined) return undefined;
  const [last = 0, before = 0, third = 0] = side === 'lower' ? sorted : sorted.reverse();
  // Until its neighbour has been tried, nothing says which way is better.
  if (!others.includes(before)) return undefined;
  const isGeometric =
    last * third > 0 &&
    Math.abs(last / before - before / third) * Math.abs(before) < Math.abs(last - 2 * before + third);
  const next = beyond(last, isGeometric ? (last * last) / before : 2 * last - before, typeof value === 'bigint');
  return next === undefined
    ? undefined
    : { side, key: 'values', wider: side === 'lower' ? [next, ...values] : [...values, next] };
}

function edgeOfRange(
  { distribution, dimension }: Leaf,
  value: bigint | number,
  others: number[],
): Widening | undefined {
  if (distribution.kind === 'choice' || distribution.min === undefined || distribution.max === undefined)
    return undefined;
  const [name, position] = [
    distribution.kind === 'numbers' ? distribution.name : 'int_uniform',
    dimension.position(value),
  ];
  if (position === undefined || name.startsWith('inv_') || dimension.size === 1n || dimension.size === 2n)
    return undefined;
  const side = position < 0.5 ? 'lower' : 'upper';
  const isOutermost = others.every((other) => (side === 'lower' ? other >= value : other <= value));
  if (Math.min(position, 1 - position) > (isOutermost ? margin.ifOutermost : margin.always)) return undefined;

  const [key, sign] = side === 'lower' ? (['min', -1] as const) : (['max', 1] as const);
  const [bound, span] = [Number(distribution[key]), Number(distribution.max) - Number(distribution.min)];
  if (name.endsWith('log_uniform')) return { side, key, wider: rounded(bound + sign * Math.LN10) };
  const next = name.endsWith('_values') ? bound * 10 ** sign : bound + (sign * span) / 2;
  const wider = beyond(bound, next, typeof distribution[key] === 'bigint' && typeof value === 'bigint');
  return wider === undefined ? undefined : { side, key, wider };
}

/** `next`, or half the way to 0 or 1 if it would reach one of them from within. */
function beyond(bound: number, next: number, isWhole: boolean): bigint | number | undefined {
  if (bound === 0 || (bound === 1 && isWhole === next < bound)) return undefined;
  const kept = bound > 0 && next <= 0 ? bound / 2 : bound > 0.5 && bound < 1 && next >= 1 ? (bound + 1) / 2 : next;
  return isWhole
    ? BigInt(kept < bound ? Math.max(bound > 0 ? 1 : -Infinity, Math.floor(kept)) : Math.ceil(kept))
    : rounded(kept);
}

function rounded(number: number): number {
  return Number(number.toPrecision(4));
}
