import { goalByName } from '../metrics/goal.js';
import { readLeaves, type Leaf } from '../search/space/leaves.js';
import { isMap, type Value, type ValueMap } from '../values.js';
import type { KeyPath, Problem } from './problems.js';
import type { SweepSpec } from './sweep.js';

/** What has a meaning, which cannot be the author's. No run starts with one, and a run that has started goes on. */
export function sweepObjections({ search }: SweepSpec, { metric = null, metrics = [] }: ValueMap): Problem[] {
  return [
    ...readLeaves(search).leaves.flatMap(boundsProblems),
    ...goalProblems(metric, ['metric']),
    ...[metrics].flat().flatMap((written, index) => goalProblems(written, ['metrics', index])),
  ];
}

function goalProblems(metric: Value, path: KeyPath): Problem[] {
  if (!isMap(metric) || typeof metric.name !== 'string' || (metric.goal ?? null) !== null) return [];
  const message = `has no goal, so the lowest ${metric.name} would win. Add goal: maximize, or goal: minimize if you mean it.`;
  return goalByName(metric.name) === 'maximize' ? [{ path, message }] : [];
}

/** As exponents, they would give draws near 1, or beyond any setting's size. */
function boundsProblems({ distribution, specPath }: Leaf): Problem[] {
  if (distribution.kind !== 'numbers' || !distribution.name.endsWith('log_uniform')) return [];
  const [{ name }, min, max] = [distribution, Number(distribution.min), Number(distribution.max)];
  if (!(min > 0 && (min < 0.1 || max < 1)) && !(min >= 0 && max > 25)) return [];
  const message = `has bounds that are values, and ${name} reads them as exponents. Write distribution: ${name}_values.`;
  return [{ path: specPath, message }];
}
