import type { Params } from '../../values.js';
import { Grid } from './grid.js';
import { firstUnmet, type Cluster } from './requirements.js';
import type { Assignment, Space } from './space.js';

/** Points numbered from 0. */
export interface Numbered<Point> {
  size: bigint;
  at(index: bigint): Point;
}

/** Trying this many combinations takes about a second. */
export const mostCombinations = 500_000n;

const listed = new WeakMap<Cluster, Numbered<Assignment> | undefined>();

/** The combinations of a cluster's values that meet its requirements, unless there are too many to try. */
export function allowedCombinations(cluster: Cluster): Numbered<Assignment> | undefined {
  if (!listed.has(cluster)) listed.set(cluster, listAllowed(cluster));
  return listed.get(cluster);
}

function listAllowed({ leaves, requirements }: Cluster): Numbered<Assignment> | undefined {
  const grid = Grid.of(leaves);
  if (!grid || grid.size > mostCombinations) return undefined;
  const allowed: bigint[] = [];
  for (let index = 0n; index < grid.size; index++) {
    const assignment = grid.at(index);
    if (!firstUnmet(requirements, (leaf) => assignment.get(leaf))) allowed.push(index);
  }
  return { size: BigInt(allowed.length), at: (index) => grid.at(allowed[Number(index)]!) };
}

/**
 * The points of a space that meet its requirements, or undefined if they cannot be counted. The leaves that no
 * requirement touches vary fastest, and are never listed.
 */
export function allowedGrid(space: Space): Numbered<Params> | undefined {
  if (space.leaves.some(({ dimension }) => dimension.size === undefined)) return undefined;
  const tied = new Set(space.clusters.flatMap(({ leaves }) => leaves));
  const free = Grid.of(space.leaves.filter((leaf) => !tied.has(leaf)));
  const factors = [...space.clusters.map(allowedCombinations), free];
  if (!factors.every((factor) => factor !== undefined)) return undefined;
  return {
    size: factors.reduce((product, { size }) => product * size, 1n),
    at(index) {
      const parts = factors.toReversed().map((factor) => {
        const place = index % factor.size;
        index /= factor.size;
        return [...factor.at(place)];
      });
      return space.toParams(new Map(parts.flat()));
    },
  };
}
