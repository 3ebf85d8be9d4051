import { formatParams } from '../format.js';
import { Random } from '../math/random.js';
import { moveInside } from '../search/space/allowed-draws.js';
import { allowedCombinations, mostCombinations } from '../search/space/allowed-grid.js';
import { Grid } from '../search/space/grid.js';
import { firstUnmet, type Cluster } from '../search/space/requirements.js';
import type { Assignment, Space } from '../search/space/space.js';
import type { Problem } from './problems.js';

const pointsChecked = 2000;
const searchesTried = 10;

/** A requirement must have an answer wherever it is asked, and must leave something to run. */
export function requireProblems(space: Space, isGrid: boolean): Problem[] {
  return space.clusters.flatMap(
    (cluster) => errorIn(space, cluster) ?? (isGrid ? tooLarge(cluster) : undefined) ?? unmet(space, cluster) ?? [],
  );
}

function errorIn(space: Space, { leaves, requirements }: Cluster): Problem | undefined {
  const [grid, random] = [Grid.of(leaves), new Random('require')];
  const isSmall = grid !== undefined && grid.size <= pointsChecked;
  const pointAt = (index: number): Assignment =>
    isSmall ? grid.at(BigInt(index)) : space.assign(({ dimension }) => dimension.quantile(random.uniform()), leaves);
  for (let index = 0; index < (isSmall ? grid.size : pointsChecked); index++) {
    const point = pointAt(index);
    const { requirement, error } = firstUnmet(requirements, (leaf) => point.get(leaf)) ?? {};
    if (requirement && error)
      return {
        path: ['require', requirement.index],
        message: `(at ${formatParams(space.toParams(point))}) ${error.message}`,
      };
  }
  return undefined;
}

function tooLarge(cluster: Cluster): Problem | undefined {
  if (allowedCombinations(cluster)) return undefined;
  const most = mostCombinations.toLocaleString('en-US');
  return problemOf(
    cluster,
    `ties together over ${most} combinations, too many for a grid to sift. Use \`method: random\`.`,
  );
}

function unmet(space: Space, cluster: Cluster): Problem | undefined {
  for (let search = 0; search < searchesTried; search++) {
    const random = new Random('require', search);
    const point = space.assignmentAt(moveInside(space, random.uniforms(space.axes.length), random), cluster.leaves);
    if (!firstUnmet(cluster.requirements, (leaf) => point.get(leaf))) return undefined;
  }
  const names = cluster.leaves.map(({ name }) => name).join(', ');
  if (allowedCombinations(cluster))
    return problemOf(cluster, `is met by no values of ${names}. Loosen it, or widen the parameters.`);
  const remedy =
    'Loosen it, or widen the parameters. If it fixes one parameter exactly, work that one out in the script.';
  return problemOf(cluster, `is met by no values of ${names} that a long search could find. ${remedy}`);
}

function problemOf({ requirements: [first, ...others] }: Cluster, message: string): Problem {
  const beside = others.map(({ index }) => `require[${index}]`).join(' and ');
  return { path: ['require', first!.index], message: beside ? `(with ${beside}) ${message}` : message };
}
