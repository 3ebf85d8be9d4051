import { firstBand, longestOf, type Progress } from '../../stopping/progress.js';
import type { Observation } from '../sampler.js';
import type { Position } from '../space/space.js';

/** A trial, and where it lies. */
export interface Placed {
  trial: Observation;
  position: Position;
}

export interface Standing extends Placed {
  /** The log of the trial's share of the way down the ranking, so that the top counts most. The mean is about 0. */
  loss: number;
  /** A variance: how far the loss may be from what the trial would have earned by running to its end. */
  doubt: number;
}

/** At a band, trials are compared as they would stand this many doublings later. */
const lookAhead = 1.5;
const leastDoubt = 0.1;
const doubtOfOneReport = 0.5;

/**
 * Ranks trials whose curves differ in length, best first. All take places by their first band. Those that reached the
 * next band then share out the same places again, and so on to the finish. So a trial is only ever compared with
 * others at the same length, and loses nothing by having been stopped. Failed trials come last.
 */
export function standingsOf(all: readonly Placed[], progress: Progress): Standing[] {
  const placed = all.filter(({ trial }) => hasSomethingToSay(trial));
  const longest = longestOf(placed.map(({ trial }) => trial.curve ?? []));
  const first = firstBand(longest);
  const places = Float64Array.from(placed.keys());
  let field = [...placed.keys()];
  for (let band = first; field.length > 1 && band < 4 * Math.max(1, longest); band *= 2) {
    const scores = placed.map(() => NaN);
    for (const index of field) scores[index] = scoreAt(placed[index]!.trial, band, progress);
    shareOut(places, field, scores);
    field = field.filter((index) => hasReached(placed[index]!.trial, 2 * band));
  }
  const standings = placed.map(({ trial, position }, index) => {
    const bands = trial.state === 'pruned' || trial.state === 'running' ? (trial.curve?.length ?? 1) / first : Infinity;
    const doubt = leastDoubt + doubtOfOneReport / Math.max(1, bands);
    return { trial, position, loss: 1 + Math.log((places[index]! + 0.5) / placed.length), doubt };
  });
  return standings.sort((one, other) => one.loss - other.loss);
}

function hasSomethingToSay({ state, loss, curve }: Observation): boolean {
  return state === 'running' ? Boolean(curve?.length) : state === 'failed' || loss !== undefined;
}

function hasReached({ state, curve = [] }: Observation, band: number): boolean {
  return state === 'completed' || (state !== 'failed' && curve.length >= band);
}

function scoreAt({ state, loss, curve = [] }: Observation, band: number, progress: Progress): number {
  if (state === 'failed') return Infinity;
  return curve.length >= band ? progress.projected(curve, band, lookAhead) : (loss ?? progress.level(curve));
}

/** Deals the places that `field` holds out again, by score. Those that tie get the mean of theirs. */
function shareOut(places: Float64Array, field: readonly number[], scores: readonly number[]): void {
  const held = Float64Array.from(field, (index) => places[index]!).sort();
  const order = field.toSorted((one, other) => scores[one]! - scores[other]! || 0);
  for (let from = 0, to = 0; from < order.length; from = to) {
    let total = 0;
    for (; to < order.length && scores[order[to]!] === scores[order[from]!]; to++) total += held[to]!;
    for (let rank = from; rank < to; rank++) places[order[rank]!] = total / (to - from);
  }
}
