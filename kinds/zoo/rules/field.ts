import { roundOf, type Conclusion, type RunEvent } from '../../../domain/lifecycle.js';
import type { ZooSpec } from '../../../domain/spec/zoo.js';
import { oldestFirst, type Roster } from '../../models/rules/roster.js';
import type { Fixture } from './entries.js';
import type { League } from './league.js';
import { checksOf, culpritsOf, deadlockOf, type Culprit, type Mishap } from './mishaps.js';

/** What `retry` names to forgive a zoo's failures. */
export const leagueUnit = 'league';
/** With this many models set aside and no pair played between, the fault is not theirs. */
const mostCulpritsInARow = 5;
const closingPairs = 20;

/** Who can play now, and how much. */
export interface Field {
  /** Each `retry` begins the next. */
  round: number;
  /** Oldest first. */
  playable: string[];
  setAside: Culprit[];
  /** The pairs that would show which models are behind the failures. */
  checks: Fixture[];
  /** How many more pairs `max_games` has room for. */
  pairsLeft: number;
  /** Of a zoo that follows a run: whether that may write more models, or the zoo is `closing`. */
  following?: 'open' | 'closing';
  /** Set if the zoo cannot go on until the user mends something. */
  failure?: Conclusion;
}

export function fieldOf(
  spec: ZooSpec,
  events: readonly RunEvent[],
  roster: Roster,
  league: League,
  leadsRound?: number,
): Field {
  const round = roundOf(events, leagueUnit);
  const mishaps = league.mishaps.filter((mishap) => mishap.round === round);
  const setAside = culpritsOf(mishaps);
  const playable = oldestFirst(roster.present, spec.models.number)
    .map(({ name }) => name)
    .filter((name) => !setAside.some(({ model }) => model === name));
  const checks = checksOf(mishaps, playable, league.proven);
  const hasNoPair = playable.length < (league.tally.games === 0 ? 2 : 1) && checks.length === 0;
  const failure: Conclusion | undefined =
    league.fault?.round === round
      ? { state: 'failed', reason: `${league.fault.reason}. Then use "longhaul retry".` }
      : failureOf(mishaps, hasNoPair);
  const following = leadsRound === undefined ? undefined : league.closing?.round === leadsRound ? 'closing' : 'open';
  const limit = following ? followersLimit(spec, gameLimit(spec, events), league, following) : gameLimit(spec, events);
  const room = Math.floor((limit - league.tally.games) / (2 * spec.games));
  // The last checkpoint is often the best, so a follower plays each model's first pairs whatever it has spent.
  const isOwed = ({ cause, models }: Fixture): boolean =>
    cause === 'newcomer' && models.every((model) => playable.includes(model));
  const owed = following ? league.queue.filter(isOwed).length : 0;
  return {
    round,
    playable,
    setAside,
    checks,
    pairsLeft: Math.max(owed, room - Object.keys(league.playing).length),
    following,
    failure,
  };
}

/** Half of `max_games` is kept until all the models are in. Without it, the zoo then plays a few pairs more, and its gate finishes. */
function followersLimit({ games }: ZooSpec, limit: number, league: League, following: Field['following']): number {
  if (following === 'open') return limit / 2;
  return limit < Infinity || league.challenge ? limit : (league.closing?.games ?? 0) + closingPairs * 2 * games;
}

function failureOf(mishaps: readonly Mishap[], hasNoPair: boolean): Conclusion | undefined {
  const culprits = culpritsOf(mishaps.filter(({ isRecent }) => isRecent));
  const isHopeless = hasNoPair || culprits.length >= mostCulpritsInARow;
  const last = (isHopeless ? culprits.at(-1)?.last : undefined) ?? deadlockOf(mishaps);
  if (last === undefined) return undefined;
  const reason = `Matches keep failing. ${last.job}: ${last.reason}. Mend the cause, and use "longhaul retry".`;
  return { state: 'failed', job: last.job, reason };
}

/** Each tick of a Schedule that finds something new allows `max_games` more. */
export function gameLimit({ maxGames = Infinity }: ZooSpec, events: readonly RunEvent[]): number {
  const played = events.flatMap((event) => (event.type === 'reopen' ? (event.games ?? []) : []));
  return (played.at(-1) ?? 0) + maxGames;
}
