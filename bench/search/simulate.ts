import { Random } from '../../domain/math/random.js';
import { createSampler, type Observation } from '../../domain/search/index.js';
import type { SearchSpec } from '../../domain/spec/search.js';
import { specFor, type Problem } from './problem.js';

export interface Plan {
  method: SearchSpec['method'];
  trials: number;
  concurrency: number;
}

export interface Trial {
  /** How far the true loss is above the minimum. NaN for a trial that diverged. */
  regret: number;
  reported: number;
}

/** Runs one sweep. With every slot full, the oldest trial ends, so each suggestion lacks `concurrency - 1` results. */
export function simulate(problem: Problem, { method, trials, concurrency }: Plan, seed: number): Trial[] {
  const sampler = createSampler(specFor(method, problem.parameters), seed);
  const random = new Random(seed, 'noise');
  const history: Observation[] = [];
  const outcomes: Trial[] = [];
  for (let index = 0; index < trials; index++) {
    const ended = index - concurrency;
    if (ended >= 0) {
      const loss = outcomes[ended]!.reported;
      Object.assign(history[ended]!, Number.isNaN(loss) ? { state: 'failed' } : { state: 'completed', loss });
    }
    const params = sampler.suggest(history);
    if (!params) break;
    const loss = problem.loss(params);
    history.push({ params, state: 'running' });
    outcomes.push({ regret: loss - problem.minimum, reported: loss + (problem.noise ?? 0) * random.normal() });
  }
  return outcomes;
}

/** The regret of the trial that a user would pick from the first `count`: the one that reported the lowest loss. */
export function regretAfter(trials: readonly Trial[], count: number): number {
  const finished = trials.slice(0, count).filter(({ reported }) => !Number.isNaN(reported));
  return finished.sort((one, other) => one.reported - other.reported)[0]?.regret ?? Infinity;
}
