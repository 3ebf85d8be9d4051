import { createSampler, type Observation } from '../../domain/search/index.js';
import type { SearchSpec } from '../../domain/spec/search.js';
import type { Params } from '../../domain/values.js';
import { serve } from '../thread.js';

interface Question {
  search: SearchSpec;
  seed: number;
  history: readonly Observation[];
}

export const tasks = serve({
  suggest: ({ search, seed, history }: Question): Params | undefined => createSampler(search, seed).suggest(history),
});
