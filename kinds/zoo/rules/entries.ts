import type { Outcomes, PairOutcomes } from '../../../domain/ratings/tally.js';
import type { Pair } from './pairing/rule.js';

/** Why a pair plays: a user asked, one of them is new, the gate is testing one, the ratings call for it, or one keeps failing. */
export type Cause = 'request' | 'newcomer' | 'gate' | 'refill' | 'check';

export interface Fixture {
  /** The first is the newcomer, the challenger or the model that is checked. Only a check may have one model twice. */
  models: Pair;
  cause: Cause;
  /** How often it has been played and has failed. */
  failures?: number;
}

export interface PairFailure {
  job: string;
  reason: string;
  /** Each `retry` of the zoo begins a new round, in which the failures of earlier ones are forgiven. */
  round: number;
}

/** Something that the match program does, and that no further pair can mend. It fails the zoo until a `retry`. */
export interface Fault {
  reason: string;
  round: number;
}

/** How a pair came out. Its games count only if both matches were played through, so that sides stay even. */
export type PairResult =
  | { state: 'played'; outcomes: readonly PairOutcomes[]; skipped: number }
  | ({ state: 'failed'; isProgramsFault?: boolean } & PairFailure)
  /** Through no fault of the models: it was cancelled, or a model's file changed. */
  | { state: 'void'; reason: string };

/** The gate's last word on one model. */
export interface Ruling {
  model: string;
  /** The champion that it played. A model that takes an empty throne has played none. */
  against?: string;
  crowned: boolean;
  outcomes?: Outcomes;
  /** How many of those games differed, if some were repeats. */
  distinctGames?: number;
}

/** Everything that happens in a zoo is one of these. Each is written once, whole, so no crash can part its halves. */
export type LeagueEntry =
  | { type: 'introduce'; models: string[]; pairs: Pair[] }
  | { type: 'refill' | 'request'; pairs: Pair[] }
  | { type: 'start'; fixtures: Fixture[] }
  | { type: 'result'; pair: string; result: PairResult }
  | { type: 'challenge'; challenger: string; champion: string }
  | ({ type: 'stalemate' } & Fault)
  /** The run that the zoo follows has ended this round, and all of its models are in. */
  | { type: 'closing'; round: number }
  | { type: 'ruling'; ruling: Ruling };
