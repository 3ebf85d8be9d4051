import type { Fit } from '../../../../domain/ratings/fit.js';
import type { Tally } from '../../../../domain/ratings/tally.js';

/** Two models that play one match each way round, so their order means nothing. */
export type Pair = readonly [string, string];

export interface Standings {
  /** The models that can play, oldest first. Others may appear in the results, and are never paired. */
  models: readonly string[];
  played: Tally;
  /** The fit of `played`. */
  fit: Fit;
  /** Pairs that are queued or running, once for each time. */
  outstanding: readonly Pair[];
}

/** A task is one completion of a job: one game, or one batch of games played together. */
export interface LoadLimits {
  maxJobs: number;
  maxTasks: number;
  /** A refill waits until the queue is empty and no more than this many tasks are outstanding. */
  lowWaterTasks: number;
}

/** Chooses who plays whom. Its answers depend only on its arguments and settings, so a restart gives the same pairs. */
export interface PairingRule {
  /** The first pairs of one of the league's models, against older ones. */
  introduce(model: string, league: Standings): Pair[];
  /** More pairs, most useful first, or none if nothing is worth playing now. Refills are numbered from 0. */
  refill(league: Standings, refillNumber: number): Pair[];
}

export interface PairingSettings {
  seed: number;
  /** Over both of a pair's matches. */
  gamesPerPair: number;
  /** The most pairs that a refill gives, unless the rule fixes that itself. Fewer adapt sooner to results. */
  pairsPerRefill: number;
}

/** The same for a pair and its reverse. */
export function pairIdentity(pair: Pair): string {
  return JSON.stringify(pair.toSorted());
}

export function modelsBefore(model: string, { models }: Standings): string[] {
  const position = models.indexOf(model);
  if (position < 0) throw new RangeError(`"${model}" is not one of the league's models.`);
  return models.slice(0, position);
}
