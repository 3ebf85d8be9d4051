import { createSampler, type Observation } from '../../domain/search/index.js';
import type { SearchSpec } from '../../domain/spec/search.js';
import type { Params } from '../../domain/values.js';

type Question = { search: SearchSpec; seed: number; history: readonly Observation[] };

export function suggest({ search, seed, history }: Question): Params | undefined {
  return createSampler(search, seed).suggest(history);
}
