import type { FittedPlayer } from '../../../domain/ratings/fit.js';
import { judgeChallenger, type Gate, type Verdict } from '../../../domain/ratings/gate.js';
import { distinctOutcomes, isExhausted, repeatsIn } from '../../../domain/ratings/repeats.js';
import { gamesIn, outcomeKinds, Tally } from '../../../domain/ratings/tally.js';
import type { ZooSpec } from '../../../domain/spec/zoo.js';
import type { LeagueEntry } from './entries.js';
import type { Field } from './field.js';
import type { Challenge, League } from './league.js';

type Rated = readonly Pick<FittedPlayer, 'name' | 'elo' | 'group'>[];

/** The gate's next move, if the games so far allow one. Models challenge one at a time, oldest first. */
export function nextGateEntry(spec: ZooSpec, league: League, field: Field, rated: Rated): LeagueEntry | undefined {
  const { gate, games } = spec;
  if (gate === undefined) return undefined;
  const { champion, challenge } = league;
  const { playable } = field;

  if (champion === undefined || !playable.includes(champion)) {
    // A pair that is still in play may clear a champion that was set aside.
    const isInPlay = Object.values(league.playing).some(({ models }) => models.some((model) => model === champion));
    if (isInPlay && field.setAside.some(({ model }) => model === champion)) return undefined;
    const model = champion === undefined ? playable[0] : heirOf(spec, league, playable, rated);
    // A model that may be the next to be set aside waits for its check.
    if (model === undefined || field.checks.some(({ models }) => models[0] === model)) return undefined;
    return { type: 'ruling', ruling: { model, crowned: true } };
  }
  if (challenge === undefined || !playable.includes(challenge.challenger)) {
    const [next] = untested(league, playable);
    return next === undefined ? undefined : { type: 'challenge', challenger: next, champion };
  }

  const { challenger: model, outcomes, pairs, sides = [] } = challenge;
  const { decision } = verdictOn(challenge, gate);
  const onlyRepeats = decision === 'continue' && isExhausted(sides);
  if (decision === 'continue' && pairs * 2 * games < gate.maxGames && !onlyRepeats) return undefined;
  const distinctGames = repeatsIn(sides)?.distinct;
  // To crown it would trust a few games, and to reject it would keep a champion that it may well beat.
  if (onlyRepeats && judgeChallenger(outcomes, gate).decision === 'promote') {
    const reason =
      `${model} leads ${champion}, but only ${distinctGames} of their ${gamesIn(outcomes)} games differ, ` +
      'which is too few for the gate. Have the match program vary its openings, as with ${seed}';
    return { type: 'stalemate', reason, round: field.round };
  }
  const ruling = { model, against: champion, crowned: decision === 'promote', outcomes };
  return { type: 'ruling', ruling: { ...ruling, distinctGames } };
}

/** A game that is repeated is evidence once. */
export function verdictOn({ challenger, champion, outcomes, sides = [] }: Challenge, gate: Gate): Verdict {
  const all = new Tally(sides).between(challenger, champion);
  const distinct = new Tally(sides.map((side) => ({ ...side, ...distinctOutcomes(side) }))).between(
    challenger,
    champion,
  );
  const evidence = { ...outcomes };
  for (const kind of outcomeKinds) evidence[kind] -= all[kind] - distinct[kind];
  return judgeChallenger(evidence, gate);
}

/** The best-rated model that can play. Ratings compare only within a group, so the champion's own comes first. */
function heirOf({ gate }: ZooSpec, league: League, playable: readonly string[], rated: Rated): string | undefined {
  const former = league.rulings.findLast(({ model, crowned }) => crowned && playable.includes(model))?.model;
  if (gate?.prefersFormerChampion && former !== undefined) return former;
  const group = rated.find(({ name }) => name === league.champion)?.group;
  const [best] = rated
    .filter(({ name }) => playable.includes(name))
    .sort((a, b) => Number(b.group === group) - Number(a.group === group) || b.elo - a.elo);
  return best?.name ?? former ?? playable[0];
}

/** A champion that lost its crown with no match, and can play again, is among them. */
export function untested({ rulings }: League, playable: readonly string[]): string[] {
  const tested = new Set<string>();
  let champion = '';
  for (const { model, crowned, against } of rulings) {
    if (crowned && against === undefined) tested.delete(champion);
    if (crowned) champion = model;
    tested.add(model);
  }
  return playable.filter((model) => !tested.has(model));
}
