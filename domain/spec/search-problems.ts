import { initialPointProblems } from '../search/space/given-point.js';
import { readLeaves, type Leaf } from '../search/space/leaves.js';
import { readRequirements } from '../search/space/requirements.js';
import { Space } from '../search/space/space.js';
import type { Problem } from './problems.js';
import { requireProblems } from './require-problems.js';
import type { SearchSpec } from './search.js';

/** The faults that no one key shows. A spec must have none before it is searched. */
export function searchProblems(spec: SearchSpec): Problem[] {
  const { leaves, problems } = readLeaves(spec);
  if (spec.method === 'grid') problems.push(...leaves.flatMap(gridProblems));
  else if (spec.shuffle) problems.push({ path: ['shuffle'], message: 'is only for `method: grid`. Remove it.' });
  problems.push(...readRequirements(spec.require ?? [], leaves).problems);
  if (problems.length > 0) return problems;

  const space = new Space(spec);
  problems.push(...requireProblems(space, spec.method === 'grid'));
  if (problems.length > 0) return problems;
  return spec.initial.flatMap((point, index) =>
    initialPointProblems(space, point).map(({ path, message }) => ({ path: ['initial', index, ...path], message })),
  );
}

function gridProblems({ distribution, specPath }: Leaf): Problem[] {
  if (distribution.kind === 'choice' && distribution.probabilities) {
    const message = 'mean nothing in a grid, which tries each value once. Remove them, or use `method: random`.';
    return [{ path: [...specPath, 'probabilities'], message }];
  }
  if (distribution.kind === 'numbers' && distribution.name !== 'q_uniform') {
    const message = 'has no steps for a grid to take. Use `values`, int_uniform or q_uniform, or `method: random`.';
    return [{ path: specPath, message }];
  }
  return [];
}
