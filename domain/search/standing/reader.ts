import { Progress } from '../../stopping/progress.js';
import { thin } from '../evidence.js';
import type { Observation } from '../sampler.js';
import type { Search } from '../sequences.js';
import { sourceFrom, type Source } from './source.js';
import { standingsOf, type Placed, type Standing } from './standings.js';

/** A long history is cut to this many of its latest trials, and as many of the best earlier ones. */
const mostTrials = 500;
/** Fewer trials than this outside the space were added by hand, and are no search of their own. */
const leastOutside = 5;

export interface Reading {
  /** How many trials lie in the space. */
  count: number;
  /** The earlier searches. Trials that an amended space has left outside it are one more. */
  sources: Source[];
  standings: () => Standing[];
}

/** Reads a history that only ever grows. */
export function standingReader({ space, context, positionsOf }: Search): (history: readonly Observation[]) => Reading {
  const progress = new Progress(context.summary ?? 'best');
  const sourceOf = (trials: readonly Observation[]): Source | [] => sourceFrom(space, trials, progress) ?? [];
  const given = (context.sources ?? []).flatMap(sourceOf);
  return (history) => {
    const positions = positionsOf(history);
    const outside = history.filter((_, index) => !positions[index]);
    const standings = (): Standing[] => {
      const placed = history.flatMap((trial, index) => (positions[index] ? { trial, position: positions[index] } : []));
      return standingsOf([...bestOf(placed.slice(0, -mostTrials)), ...placed.slice(-mostTrials)], progress);
    };
    const sources = outside.length < leastOutside ? given : given.concat(sourceOf(thin(outside, mostTrials)));
    return { count: history.length - outside.length, sources, standings };
  };
}

function bestOf(placed: readonly Placed[]): Placed[] {
  const completed = placed.filter(({ trial }) => trial.state === 'completed');
  return completed.sort((one, other) => one.trial.loss! - other.trial.loss!).slice(0, mostTrials);
}
