import { Random } from '../math/random.js';
import type { SearchSpec } from '../spec/search.js';
import { gaussianProcess } from './gp/model.js';
import { firstAdmitted, guidedSampler } from './guided.js';
import type { Sampler } from './sampler.js';
import type { Search } from './sequences.js';
import { promisingPlaces } from './standing/model.js';
import { standingReader } from './standing/reader.js';
import { leadersOf } from './standing/source.js';
import { parzenEstimator } from './tpe/model.js';
import { turnOf } from './turns.js';

/** `bayes` or `tpe`. It has no answer on the turns that it leaves to a survey. */
export function learningSampler(search: Search, spec: SearchSpec): Sampler {
  const { space, seed, tried } = search;
  const fromResults = guidedSampler(search, spec.method === 'tpe' ? parzenEstimator : gaussianProcess);
  const read = standingReader(search);
  return {
    suggest(history) {
      const { count, sources, standings } = read(history);
      const random = new Random(seed, 'standings', history.length);
      switch (turnOf(spec, history, count, sources.length > 0)) {
        case 'results':
          return fromResults.suggest(history);
        case 'standings':
          return firstAdmitted(search, promisingPlaces(space, standings(), sources, random));
        case 'parzen':
          return firstAdmitted(
            search,
            parzenEstimator(space, { results: standings(), failures: [], running: [] }, random),
          );
        case 'source':
          return leadersOf(space, sources, random)
            .slice(count / 2)
            .find((params) => tried.admits(params));
        case 'survey':
          return undefined;
      }
    },
  };
}
