import { learnsFromResults, type SearchSpec } from '../spec/search.js';
import { flatten, type Params } from '../values.js';
import { positionReader } from './evidence.js';
import { learningSampler } from './learning.js';
import { tradeOffSampler } from './pareto/sampler.js';
import type { Sampler, SearchContext } from './sampler.js';
import { gridSampler, inTurn, listSampler, randomSampler, sobolSampler, type Search } from './sequences.js';
import { allowedGrid } from './space/allowed-grid.js';
import { Space, type Position } from './space/space.js';
import { valueKey } from './space/value-key.js';
import { Tried } from './tried.js';

export { learnsFromResults };
export type { Observation, Sampler, SearchContext } from './sampler.js';

/** The sampler for a spec in which `searchProblems` finds nothing. It suggests the `initial` points first. */
export function createSampler(spec: SearchSpec, seed: number, context: SearchContext = {}): Sampler {
  const space = new Space(spec);
  const start = (): { tried: Tried; sampler: Sampler } => {
    const search = { space, seed, context, tried: new Tried(space), positionsOf: positionReader(space) };
    const tradeOff = learnsFromResults(spec) ? [tradeOffSampler(search)] : [];
    return {
      tried: search.tried,
      sampler: inTurn(listSampler(search, spec.initial), ...tradeOff, methodSampler(spec, search)),
    };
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

const sizes = new WeakMap<SearchSpec, bigint | undefined>();

/** How many different points meet the requirements, or undefined if they are endless or too many to count. */
export function spaceSize(spec: SearchSpec): bigint | undefined {
  if (!sizes.has(spec)) sizes.set(spec, allowedGrid(new Space(spec))?.size);
  return sizes.get(spec);
}

/** How many different ones of these points the search itself could have given. */
export function pointsInSpace(spec: SearchSpec, points: readonly Params[]): number {
  const space = new Space(spec);
  const hasOnlyItsNames = (params: Params, position: Position): boolean =>
    flatten(params).length === flatten(space.paramsAt(position)).length;
  const inside = points.filter((params) => {
    const position = space.locate(params);
    return position !== undefined && hasOnlyItsNames(params, position) && space.allows(position);
  });
  return new Set(inside.map(valueKey)).size;
}

function methodSampler(spec: SearchSpec, search: Search): Sampler {
  switch (spec.method) {
    case 'grid':
      return gridSampler(search, spec.shuffle);
    case 'random':
      return randomSampler(search);
    case 'sobol':
      return sobolSampler(search);
    case 'bayes':
    case 'tpe':
      return inTurn(learningSampler(search, spec), sobolSampler(search));
  }
}
