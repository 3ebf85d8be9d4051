import { parentPort } from 'node:worker_threads';
import { createSampler, type Observation } from '../../domain/search/index.js';
import type { SearchSpec } from '../../domain/spec/search.js';

export interface Question {
  search: SearchSpec;
  seed: number;
  history: readonly Observation[];
}

parentPort?.on('message', ({ search, seed, history }: Question) => {
  parentPort?.postMessage(createSampler(search, seed).suggest(history));
});
