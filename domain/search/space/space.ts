import type { SearchSpec } from '../../spec/search.js';
import { isMap, type Params, type Value, type ValueMap } from '../../values.js';
import { readLeaves, type Leaf } from './leaves.js';
import { clustersOf, firstUnmet, readRequirements, type Cluster, type Requirement } from './requirements.js';
import { valueKey } from './value-key.js';

/** The values of the leaves that a trial has. */
export type Assignment = Map<Leaf, Value>;

/** A place in the unit cube, with one coordinate for each axis. Where noted, NaN marks an axis that is switched off. */
export type Position = readonly number[];

/** A sweep's parameters as samplers see them: a unit cube whose uniform draws follow the spec's distributions. */
export class Space {
  /** In the order of their names, except that a conditional leaf comes straight after the last one it depends on. */
  readonly leaves: readonly Leaf[];
  /** The leaves that have more than one value. */
  readonly axes: readonly Leaf[];
  /** The leaves that `require` restricts. */
  readonly clusters: readonly Cluster[];
  private readonly requirements: readonly Requirement[];
  private readonly leavesByName: readonly Leaf[];
  private readonly axisOf: ReadonlyMap<Leaf, number>;

  constructor(spec: SearchSpec) {
    this.leavesByName = readLeaves(spec).leaves;
    this.leaves = parentsFirst(this.leavesByName);
    this.axes = this.leaves.filter(({ dimension }) => dimension.size !== 1n);
    this.axisOf = new Map(this.axes.map((leaf, axis) => [leaf, axis]));
    this.requirements = readRequirements(spec.require ?? [], this.leaves).requirements;
    this.clusters = clustersOf(this.requirements, this.leaves);
  }

  /** The first entry of `require` that `params` do not meet. */
  unmetBy(params: Params): Requirement | undefined {
    return firstUnmet(this.requirements, ({ path }) => valueAt(params, path))?.requirement;
  }

  /** Whether the trial that `position` gives would meet every requirement. */
  allows(position: Position): boolean {
    return this.clusters.every(({ leaves, requirements }) => {
      const assignment = this.assignmentAt(position, leaves);
      return !firstUnmet(requirements, (leaf) => assignment.get(leaf));
    });
  }

  /** Asks `choose` for the value of each leaf whose conditions the earlier values meet. */
  assign(choose: (leaf: Leaf) => Value, leaves = this.leaves): Assignment {
    const assignment: Assignment = new Map();
    for (const leaf of leaves) if (isActive(leaf, assignment)) assignment.set(leaf, choose(leaf));
    return assignment;
  }

  /** Nests the values. Names are sorted at each level, which is the order of W&B's command line. */
  toParams(assignment: Assignment): Params {
    const params: Params = {};
    for (const leaf of this.leavesByName) {
      if (!assignment.has(leaf)) continue;
      let group = params;
      for (const name of leaf.path.slice(0, -1)) {
        if (!Object.hasOwn(group, name)) group[name] = {};
        group = group[name] as ValueMap;
      }
      group[leaf.path.at(-1)!] = assignment.get(leaf)!;
    }
    return params;
  }

  paramsAt(position: Position): Params {
    return this.toParams(this.assignmentAt(position));
  }

  /** Where `params` lie, with NaN for the axes that they lack; undefined if a value is outside the space. */
  locate(params: Params): Position | undefined {
    const position: number[] = [];
    for (const leaf of this.leaves) {
      const value = valueAt(params, leaf.path);
      const coordinate = value === undefined ? NaN : leaf.dimension.position(value);
      if (coordinate === undefined || (value === undefined && leaf.conditions.length === 0)) return undefined;
      if (this.axisOf.has(leaf)) position.push(coordinate);
    }
    return position;
  }

  /** Where the trial that `position` gives would be located: moved to the middle of its steps, and with NaN. */
  snap(position: Position): Position {
    // Nothing depends on a continuous leaf, so its value need not be worked out.
    const isContinuous = (leaf: Leaf): boolean => leaf.dimension.type === 'continuous';
    const assignment = this.assign((leaf) => (isContinuous(leaf) ? null : this.valueOf(leaf, position)));
    return this.axes.map((leaf, axis) => {
      if (!assignment.has(leaf)) return NaN;
      return isContinuous(leaf) ? position[axis]! : (leaf.dimension.position(assignment.get(leaf)!) ?? position[axis]!);
    });
  }

  assignmentAt(position: Position, leaves = this.leaves): Assignment {
    return this.assign((leaf) => this.valueOf(leaf, position), leaves);
  }

  private valueOf(leaf: Leaf, position: Position): Value {
    const axis = this.axisOf.get(leaf);
    return leaf.dimension.quantile(axis === undefined ? 0 : position[axis]!);
  }
}

function isActive(leaf: Leaf, assignment: Assignment): boolean {
  return leaf.conditions.every(
    ({ parent, values }) => assignment.has(parent) && values.has(valueKey(assignment.get(parent)!)),
  );
}

export function valueAt(params: Params, path: readonly string[]): Value | undefined {
  let value: Value | undefined = params;
  for (const name of path) value = isMap(value) && Object.hasOwn(value, name) ? value[name] : undefined;
  return value;
}

function parentsFirst(leaves: readonly Leaf[]): Leaf[] {
  const conditional = leaves.filter(({ conditions }) => conditions.length > 0);
  const placed = new Set<Leaf>();
  const place = (leaf: Leaf): void => {
    if (placed.has(leaf) || !leaf.conditions.every(({ parent }) => placed.has(parent))) return;
    placed.add(leaf);
    conditional.filter(({ conditions }) => conditions.some(({ parent }) => parent === leaf)).forEach(place);
  };
  leaves.forEach(place);
  return [...placed];
}
