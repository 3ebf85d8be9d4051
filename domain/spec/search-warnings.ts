import { readLeaves, type Leaf } from '../search/space/leaves.js';
import { createStoppingRule } from '../stopping/index.js';
import type { EarlyTerminate } from './early-terminate.js';
import type { SearchSpec } from './search.js';

/** What is valid, but probably not what the author meant. */
export function searchWarnings(spec: SearchSpec): string[] {
  const aboutParameters = readLeaves(spec).leaves.flatMap((leaf) =>
    parameterWarnings(leaf, spec.method === 'grid').map((warning) => `${leaf.name}: ${warning}`),
  );
  const aboutStopping = spec.early_terminate ? hyperbandWarnings(spec.early_terminate) : [];
  return [...aboutParameters, ...aboutStopping.map((warning) => `early_terminate: ${warning}`)];
}

function parameterWarnings({ distribution, dimension }: Leaf, inGrid: boolean): string[] {
  if (distribution.kind === 'choice') return [];
  if (distribution.kind === 'integers') {
    const isCoinFlip = distribution.min === 0n && distribution.max === 1n;
    return isCoinFlip ? ['whole bounds give only 0 and 1. For the fractions between, write 0.0 and 1.0.'] : [];
  }
  const { name, min = 0, max = 0, q } = distribution;
  const [lowest, highest] = [0, 1].map((unit) => Number(dimension.quantile(unit))) as [number, number];
  if (name.endsWith('log_uniform') && min >= 0 && max <= 1) {
    const range = `${Number(lowest.toPrecision(4))} and ${highest.toPrecision(4)}`;
    return [`${name} reads its bounds as exponents, so draws will lie between ${range}. Did you mean ${name}_values?`];
  }
  if (q === undefined) return [];
  if (dimension.size === 1n) return [`q is so large that every trial gets ${lowest}. Set a smaller q.`];
  if (inGrid) {
    const endsOnAStep = Math.abs(highest + Number(q) - Number(max)) < 1e-9 * Number(q);
    return endsOnAStep
      ? [`a grid leaves out q_uniform's max, so ${highest} is the last value. Raise max for more.`]
      : [];
  }
  return lowest === 0 && min > 0 ? ['rounding to a multiple of q can give 0, which is below min. Raise min to q.'] : [];
}

function hyperbandWarnings(settings: EarlyTerminate): string[] {
  const { type, min_iter, max_iter, s } = settings;
  if (type !== 'hyperband' || min_iter === undefined) return [];
  if (max_iter === undefined) return s === undefined ? [] : ['s is ignored without max_iter.'];
  const bands = createStoppingRule(settings).bands().join(', ');
  return [`min_iter is ignored when max_iter is given, as in W&B, so the bands are ${bands}.`];
}
