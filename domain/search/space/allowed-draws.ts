import type { Random } from '../../math/random.js';
import { clamp } from '../../math/statistics.js';
import { allowedCombinations } from './allowed-grid.js';
import { shortfall, type Cluster } from './requirements.js';
import type { Position, Space } from './space.js';

const mostRedraws = 100;
const mostSteps = 4000;

/**
 * A position that meets the requirements, if one can be found. Only the clusters that fall short are moved. They are
 * drawn again, which keeps the spec's distributions; if that fails, the requirement is tight, and is solved for.
 */
export function moveInside(space: Space, position: Position, random: Random): Position {
  return space.clusters.reduce((here, cluster) => {
    const mover = new Mover(space, cluster, random);
    const redrawn = mover.redraw(here, mostRedraws);
    return mover.shortfall(redrawn) === 0 ? redrawn : (mover.pickListed(redrawn) ?? mover.descend(redrawn));
  }, position);
}

/** As `moveInside`, with little enough effort for each of a model's candidates. */
export function redrawInside(space: Space, position: Position, random: Random): Position {
  return space.clusters.reduce((here, cluster) => new Mover(space, cluster, random).redraw(here, 20), position);
}

class Mover {
  private readonly axes: number[];

  constructor(
    private readonly space: Space,
    private readonly cluster: Cluster,
    private readonly random: Random,
  ) {
    this.axes = cluster.leaves.map((leaf) => space.axes.indexOf(leaf)).filter((axis) => axis >= 0);
  }

  shortfall(position: Position): number {
    const assignment = this.space.assignmentAt(position, this.cluster.leaves);
    return shortfall(this.cluster.requirements, (leaf) => assignment.get(leaf));
  }

  redraw(position: Position, most: number): Position {
    const here = [...position];
    for (let draws = 0; draws < most && this.shortfall(here) > 0; draws++)
      for (const axis of this.axes) here[axis] = this.random.uniform();
    return here;
  }

  pickListed(position: Position): Position | undefined {
    const allowed = allowedCombinations(this.cluster);
    if (!allowed) return undefined;
    if (allowed.size === 0n) return position;
    const picked = allowed.at(this.random.below(allowed.size));
    return this.space.axes.map(
      (leaf, axis) => (picked.has(leaf) ? leaf.dimension.position(picked.get(leaf)!) : undefined) ?? position[axis]!,
    );
  }

  /** Nudges an axis or two by anything from a hair to the whole range, and keeps whatever is no worse. */
  descend(position: Position): Position {
    const { random } = this;
    let best = { position, shortfall: this.shortfall(position) };
    for (let step = 0; step < mostSteps && best.shortfall > 0; step++) {
      const next = [...best.position];
      const scale = 1e-7 ** (random.uniform() ** 2);
      for (const axis of [random.pick(this.axes), random.pick(this.axes)].slice(step % 2))
        next[axis] = clamp(next[axis]! + scale * random.normal(), 0, 1);
      const shortfall = this.shortfall(next);
      if (shortfall <= best.shortfall) best = { position: next, shortfall };
    }
    return best.position;
  }
}
