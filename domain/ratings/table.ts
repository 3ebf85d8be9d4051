import { UserError } from '../errors.js';
import { nearestWord } from '../text.js';
import { chancesOfBeingBest } from './chance-of-best.js';
import type { Fit, FittedPlayer } from './fit.js';
import type { Repeats } from './repeats.js';

export interface TableOptions {
  /** The player to put at 0, with no error. Default: the mean rating is 0. */
  anchor?: string;
  /** Seeds the sampling behind `chanceOfBest`. Default: 0. */
  seed?: number;
}

export interface Standing extends FittedPlayer {
  /** The standard error of `elo`: of the distance from the anchor or, in a group without it, from the group's mean. */
  se: number;
}

export interface Rating extends Standing {
  chanceOfBest: number;
}

/** Plain data, fit for JSON. */
export interface RatingTable {
  games: number;
  /** Strongest first. */
  players: Rating[];
  advantage?: { elo: number; se: number };
  anchor?: string;
  /** How many groups never met. They are numbered from 1, largest first, and their ratings cannot be compared. */
  groups: number;
  /** Absent if no game is repeated. */
  repeats?: Repeats;
}

export function ratingTable(fit: Fit, { anchor, seed = 0 }: TableOptions = {}): RatingTable {
  const ranked = standings(fit, anchor);
  const chances = chancesOfBeingBest(fit, seed);
  return {
    games: ranked.reduce((sum, { games }) => sum + games, 0) / 2,
    players: ranked.map((player) => ({ ...player, chanceOfBest: chances.get(player.name)! })),
    advantage: fit.advantage,
    anchor,
    groups: new Set(ranked.map(({ group }) => group)).size,
    repeats: fit.repeats,
  };
}

/** Ratings and their errors, strongest first. */
export function standings(fit: Fit, anchor?: string): Standing[] {
  const anchored = anchor === undefined ? undefined : positionOf(anchor, fit);
  const players = membersOfGroups(fit).flatMap((members, rank) => {
    const measure = measureFrom(anchored !== undefined && members.includes(anchored) ? [anchored] : members, fit);
    return members.map((i) => {
      const { name, games, wins, draws, losses } = fit.players[i]!;
      return { name, ...measure(i), games, wins, draws, losses, group: rank + 1 };
    });
  });
  return players.sort((a, b) => b.elo - a.elo);
}

/** Measures players from the mean of those in `reference`. */
function measureFrom(reference: number[], { players, covariance }: Fit): (i: number) => { elo: number; se: number } {
  const mean = (valueOf: (i: number) => number): number =>
    reference.reduce((sum, i) => sum + valueOf(i), 0) / reference.length;
  const covarianceWithOrigin = (i: number): number => mean((j) => covariance[i]![j]!);
  const origin = mean((i) => players[i]!.elo);
  const originVariance = mean(covarianceWithOrigin);
  return (i) => ({
    elo: players[i]!.elo - origin,
    se: Math.sqrt(covariance[i]![i]! - 2 * covarianceWithOrigin(i) + originVariance),
  });
}

function membersOfGroups({ players }: Fit): number[][] {
  const members = new Map<number, number[]>(players.map(({ group }) => [group, []]));
  players.forEach(({ group }, i) => members.get(group)!.push(i));
  return [...members.values()].sort((a, b) => b.length - a.length);
}

function positionOf(anchor: string, { players }: Fit): number {
  const names = players.map(({ name }) => name);
  if (names.includes(anchor)) return names.indexOf(anchor);
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = nearestWord(anchor, lowered);
  const advice =
    nearest === undefined ? 'Use a name from the table.' : `Did you mean "${names[lowered.indexOf(nearest)]}"?`;
  throw new UserError(`The anchor "${anchor}" has no finished games. ${advice}`);
}
