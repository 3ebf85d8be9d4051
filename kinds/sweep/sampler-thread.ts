import { createSampler, type Observation, type SearchContext } from '../../domain/search/index.js';
import type { SearchSpec } from '../../domain/spec/search.js';
import type { Params } from '../../domain/values.js';

type Question = { search: SearchSpec; seed: number; context: SearchContext; history: readonly Observation[] };

export function suggest({ search, seed, context, history }: Question): Params | undefined {
  return createSampler(search, seed, context).suggest(history);
}
