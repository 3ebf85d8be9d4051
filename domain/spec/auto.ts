import { readLeaves } from '../search/space/leaves.js';
import type { EarlyTerminate } from './early-terminate.js';
import type { SearchSpec, WrittenSearch } from './search.js';

/** The other keys of a sweep that `auto` goes by. */
interface Circumstances {
  run_cap?: number;
  budget?: unknown;
  repeats?: number;
  stages?: readonly unknown[];
  metrics?: readonly unknown[];
  constraints?: readonly unknown[];
}

/** So many trials must be cheap ones, for which a Gaussian process would be the slowest step. */
const manyTrials = 2000;
/** Eager stopping would use up so few trials with most of the budget left. */
const few = { points: 50, cap: 500 };
/** The grace that all trials get adds up to this many trainings. */
const trainingsOfGrace = 10;
const mostGrace = 0.33;

/** Replaces `method: auto` by the method and stopping rule that it stands for, so that a run keeps its choice. */
export function resolveSearch(written: WrittenSearch, sweep: Circumstances = {}): SearchSpec {
  const { method, early_terminate } = written;
  if (method !== 'auto') return { ...written, method };
  const { run_cap = Infinity, budget } = sweep;
  const isCheap = budget === undefined && run_cap >= manyTrials && run_cap < Infinity;
  const search = { ...written, method: isCheap ? ('tpe' as const) : ('bayes' as const) };
  return { ...search, early_terminate: early_terminate ?? stoppingFor(search, sweep) };
}

function stoppingFor(search: SearchSpec, sweep: Circumstances): EarlyTerminate | undefined {
  const { run_cap = Infinity, budget, repeats = 1, stages = [], metrics = [], constraints = [] } = sweep;
  // In these, one curve does not say whether a trial could be the best.
  if (repeats > 1 || stages.length > 1 || metrics.length > 1 || constraints.length > 0) return undefined;
  const points = readLeaves(search).leaves.reduce((all, { dimension }) => all * Number(dimension.size ?? Infinity), 1);
  const trials = Math.min(run_cap, points);
  const isLimitedByTime = trials === Infinity || (budget !== undefined && points > few.points && run_cap >= few.cap);
  if (isLimitedByTime) return { type: 'forecast' };
  return { type: 'forecast', grace: Math.min(mostGrace, Number((trainingsOfGrace / trials).toPrecision(2))) };
}
