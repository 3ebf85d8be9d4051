import type { FiniteDimension } from './dimension.js';
import type { Leaf } from './leaves.js';
import type { Assignment } from './space.js';
import { valueKey } from './value-key.js';

/** A set of leaves, as one bit for each place in the space's order. */
type LeafSet = bigint;

/** Neighbouring values of a leaf that all switch off the same later leaves. */
interface Stretch {
  start: bigint;
  length: bigint;
  switchesOff: LeafSet;
}

interface Level {
  leaf: Leaf;
  dimension: FiniteDimension;
  stretches: Stretch[];
  /** The leaves that are off whenever this one is. */
  dependants: LeafSet;
}

/** Numbers the points of a finite space without listing them. The last leaf varies fastest. */
export class Grid {
  readonly size: bigint;
  private readonly counts = new Map<string, bigint>();

  /** Of a space's leaves, or of some that depend on no others. Undefined if they are infinite. */
  static of(leaves: readonly Leaf[]): Grid | undefined {
    const levels: Level[] = [];
    for (const leaf of leaves) {
      if (leaf.dimension.size === undefined) return undefined;
      levels.push(levelOf(leaf, leaf.dimension, leaves));
    }
    return new Grid(levels);
  }

  private constructor(private readonly levels: readonly Level[]) {
    // Counting from the end keeps the recursion shallow, however many parameters there are.
    for (let depth = levels.length; depth > 0; depth--) this.count(depth, 0n);
    this.size = this.count(0, 0n);
  }

  at(index: bigint): Assignment {
    const assignment: Assignment = new Map();
    let off: LeafSet = 0n;
    for (const [depth, { leaf, dimension, stretches, dependants }] of this.levels.entries()) {
      if (holds(off, depth)) {
        off |= dependants;
        continue;
      }
      for (const { start, length, switchesOff } of stretches) {
        const pointsPerValue = this.count(depth + 1, off | switchesOff);
        if (index < length * pointsPerValue) {
          assignment.set(leaf, dimension.at(start + index / pointsPerValue));
          index %= pointsPerValue;
          off |= switchesOff;
          break;
        }
        index -= length * pointsPerValue;
      }
    }
    return assignment;
  }

  /** In how many ways the leaves from `depth` on can be filled in. */
  private count(depth: number, off: LeafSet): bigint {
    const level = this.levels[depth];
    if (!level) return 1n;
    const key = `${depth} ${off >> BigInt(depth)}`;
    let count = this.counts.get(key);
    if (count === undefined) {
      const ways = holds(off, depth) ? [{ length: 1n, switchesOff: level.dependants }] : level.stretches;
      count = ways.reduce((sum, way) => sum + way.length * this.count(depth + 1, off | way.switchesOff), 0n);
      this.counts.set(key, count);
    }
    return count;
  }
}

function holds(set: LeafSet, depth: number): boolean {
  return ((set >> BigInt(depth)) & 1n) === 1n;
}

function levelOf(leaf: Leaf, dimension: FiniteDimension, leaves: readonly Leaf[]): Level {
  const conditions = leaves.flatMap(({ conditions }, depth) =>
    conditions.filter(({ parent }) => parent === leaf).map(({ values }) => ({ values, child: 1n << BigInt(depth) })),
  );
  const childrenOf = (some: typeof conditions): LeafSet => some.reduce((set, { child }) => set | child, 0n);

  const named = conditions.flatMap(({ values }) => [...values.values()].map((value) => dimension.indexOf(value)!));
  const cuts = [...new Set([0n, dimension.size, ...named.flatMap((index) => [index, index + 1n])])];
  cuts.sort((one, other) => Number(one - other));
  const stretches = cuts.slice(0, -1).map((start, place) => {
    const key = valueKey(dimension.at(start));
    const unmet = conditions.filter(({ values }) => !values.has(key));
    return { start, length: cuts[place + 1]! - start, switchesOff: childrenOf(unmet) };
  });
  return { leaf, dimension, stretches, dependants: childrenOf(conditions) };
}
