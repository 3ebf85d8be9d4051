import { UserError } from '../errors.js';
import { plural } from '../text.js';
import { BradleyTerry, type Meeting } from './bradley-terry.js';
import { groupsOf } from './groups.js';
import { invert, type Matrix } from './matrix.js';
import { minimize } from './newton.js';
import { distinctOutcomes, repeatsIn, type Repeats } from './repeats.js';
import { gamesIn, type Outcomes, type PairOutcomes, type Tally } from './tally.js';

export const defaultPrior = 1000;
export const priorRange = { min: 1, max: 100_000 };
/** Narrower than the players' prior, so that when one player always moves first, the wins are credited to the player. */
const advantagePrior = 200;
/** Error bars need a dense inverse: its memory grows with the square of this, and its time with the cube. */
export const maxPlayers = 3000;

export interface FitOptions {
  /** Whether to fit an advantage for the player who moves first. Default: true. */
  advantage?: boolean;
  /** The standard deviation, in Elo, of the normal prior on each rating. It keeps the unbeaten finite. Default: 1,000. */
  prior?: number;
  /** An earlier fit, or a table centred on the mean, to start from. It saves steps and does not change the answer. */
  start?: { players: readonly { name: string; elo: number }[]; advantage?: { elo: number } };
}

export interface FittedPlayer extends Outcomes {
  name: string;
  elo: number;
  games: number;
  /** Equal for players whom a chain of games joins. Each group's mean rating is 0. */
  group: number;
}

/** The most probable ratings, and a normal approximation to what is still unknown about them. */
export interface Fit {
  /** Everyone who has played, in order of name. */
  players: FittedPlayer[];
  /** In Elo², in the order of `players`. It includes the level of each group, which only the prior bounds. */
  covariance: Matrix;
  advantage?: { elo: number; se: number };
  /** A game's variance as a share of what it would be with no draws. */
  dispersion: number;
  prior: number;
  /** Each is fitted once. The players' counts of games have them all. */
  repeats?: Repeats;
  /** How many Newton steps the fit took. */
  steps: number;
}

export function fitRatings(tally: Tally, { advantage = true, prior = defaultPrior, start }: FitOptions = {}): Fit {
  const names = tally.players();
  checkPrior(prior);
  checkPlayerCount(names.length);

  const pairs = tally.pairs();
  const meetings = meetingsOf(pairs, names, distinctOutcomes);
  const priorPrecision = Float64Array.from([...names.map(() => prior), advantagePrior], (width) => width ** -2);
  const model = new BradleyTerry(meetings, priorPrecision, advantage ? 1 : 0);
  const { point, steps } = minimize(model, startingPoint(names, start));
  // Dropping the digits that depend on the start keeps tied players tied, and so keeps pairings repeatable.
  const elos = point.map((elo) => Math.round(elo * 1000) / 1000 + 0);
  const dispersion = model.dispersionAt(elos);
  const covariance = invert(model.precisionAt(elos, dispersion));

  const count = names.length;
  return {
    players: describePlayers(
      names,
      elos,
      meetingsOf(pairs, names, (pair) => pair),
    ),
    covariance: covariance.slice(0, count).map((row) => row.subarray(0, count)),
    advantage: advantage ? { elo: elos[count]!, se: Math.sqrt(covariance[count]![count]!) } : undefined,
    dispersion,
    prior,
    repeats: repeatsIn(pairs),
    steps,
  };
}

export function checkPrior(prior: number): void {
  if (prior >= priorRange.min && prior <= priorRange.max) return;
  throw new UserError(
    `The prior must be a number of Elo from ${priorRange.min} to ${priorRange.max}. The default is ${defaultPrior}.`,
  );
}

export function checkPlayerCount(count: number): void {
  if (count <= maxPlayers) return;
  throw new UserError(
    `The games name more than ${plural(maxPlayers, 'player')}, the most that can be rated together. ` +
      'Leave out some files, or the players who have few games.',
  );
}

function meetingsOf(
  pairs: readonly PairOutcomes[],
  names: readonly string[],
  count: (pair: PairOutcomes) => Outcomes,
): Meeting[] {
  const positions = new Map(names.map((name, position) => [name, position]));
  return pairs.map((pair) => {
    const { wins, draws, losses } = count(pair);
    return { first: positions.get(pair.first)!, second: positions.get(pair.second)!, wins, draws, losses };
  });
}

function startingPoint(names: readonly string[], start: FitOptions['start']): Float64Array {
  const known = new Map(start?.players.map(({ name, elo }) => [name, elo]));
  return Float64Array.from([...names.map((name) => known.get(name) ?? 0), start?.advantage?.elo ?? 0]);
}

function describePlayers(names: readonly string[], elos: Float64Array, meetings: readonly Meeting[]): FittedPlayer[] {
  const groups = groupsOf(names.length, meetings);
  const records = names.map(() => ({ wins: 0, draws: 0, losses: 0 }));
  const credit = (record: Outcomes, wins: number, draws: number, losses: number): void => {
    record.wins += wins;
    record.draws += draws;
    record.losses += losses;
  };
  for (const { first, second, wins, draws, losses } of meetings) {
    credit(records[first]!, wins, draws, losses);
    credit(records[second]!, losses, draws, wins);
  }
  return records.map((record, i) => {
    return { name: names[i]!, elo: elos[i]!, games: gamesIn(record), ...record, group: groups[i]! };
  });
}
