import type { SearchSpec } from '../spec/search.js';
import { gaussianProcess } from './gp/model.js';
import { guidedSampler } from './guided.js';
import type { Sampler, SearchContext } from './sampler.js';
import { gridSampler, inTurn, listSampler, randomSampler, sobolSampler, type Search } from './sequences.js';
import { Grid } from './space/grid.js';
import { Space } from './space/space.js';
import { parzenEstimator } from './tpe/model.js';
import { Tried } from './tried.js';

export { learnsFromResults } from '../spec/search.js';
export type { Observation, Sampler, SearchContext } from './sampler.js';

/** The sampler for a spec in which `searchProblems` finds nothing. It suggests the `initial` points first. */
export function createSampler(spec: SearchSpec, seed: number, context: SearchContext = {}): Sampler {
  const space = new Space(spec);
  const start = (): { tried: Tried; sampler: Sampler } => {
    const search = { space, seed, context, tried: new Tried() };
    return { tried: search.tried, sampler: inTurn(listSampler(search, spec.initial), methodSampler(spec, search)) };
  };
  let current = start();
  return {
    suggest(history) {
      if (!current.tried.isStartOf(history)) current = start();
      current.tried.catchUp(history);
      return current.sampler.suggest(history);
    },
  };
}

/** How many different points there are, or undefined if there is no end to them. */
export function spaceSize(spec: SearchSpec): bigint | undefined {
  return Grid.of(new Space(spec))?.size;
}

function methodSampler({ method, shuffle }: SearchSpec, search: Search): Sampler {
  switch (method) {
    case 'grid':
      return gridSampler(search, shuffle);
    case 'random':
      return randomSampler(search);
    case 'sobol':
      return sobolSampler(search);
    case 'bayes':
      return inTurn(guidedSampler(search, gaussianProcess), sobolSampler(search));
    case 'tpe':
      return inTurn(guidedSampler(search, parzenEstimator), sobolSampler(search));
  }
}
