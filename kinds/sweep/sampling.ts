import { createSampler, learnsFromResults, type Observation } from '../../domain/search/index.js';
import type { Params } from '../../domain/values.js';
import { inThread } from '../thread.js';
import { partialCurves } from './curves.js';
import type { SweepRun } from './plan-trial.js';
import { observationsOf } from './rules/observations.js';
import type { Trial } from './rules/trial.js';
import { sourceObservations } from './sources/observations.js';
import type * as tasks from './sampler-thread.js';

/** A fit may take a second. */
const askThread = inThread<typeof tasks>(new URL('./sampler-thread.js', import.meta.url));

/** Gives the point to try after these trials, or undefined if there is none left. */
export type NextPoint = (trials: readonly Trial[]) => Promise<Params | undefined>;

export function seedOf(run: SweepRun): number {
  return run.spec.search.seed ?? run.record.seed;
}

export function pointSource(run: SweepRun): NextPoint {
  const { search } = run.spec;
  const seed = seedOf(run);
  if (learnsFromResults(search)) {
    const context = { sources: sourceObservations(run), summary: run.spec.metric?.summary };
    return async (trials) => {
      const history = observationsOf(trials, run.spec, await partialCurves(run, trials));
      return askThread('suggest', { search, seed, context, history });
    };
  }

  // Results make no difference here, so the history only grows, and a long sweep's next point costs no more than its first.
  const sampler = createSampler(search, seed);
  const history: Observation[] = [];
  let trialsSeen = 0;
  return (trials) => {
    for (const { params, point, isUnknown } of trials.slice(trialsSeen)) {
      // The same sequence tells again what a lost trial was given, so that it is not tried twice.
      history[point - 1] ??= { params: (isUnknown && sampler.suggest(history)) || params, state: 'running' };
    }
    trialsSeen = trials.length;
    return Promise.resolve(sampler.suggest(history));
  };
}
