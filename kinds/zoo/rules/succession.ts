import { judgeChallenger } from '../../../domain/ratings/gate.js';
import type { ZooSpec } from '../../../domain/spec/zoo.js';
import type { LeagueEntry } from './entries.js';
import type { Field } from './field.js';
import type { League } from './league.js';

/** The gate's next move, if the games so far allow one. Models challenge one at a time, oldest first. */
export function nextGateEntry({ gate, games }: ZooSpec, league: League, field: Field): LeagueEntry | undefined {
  if (gate === undefined) return undefined;
  const { champion, challenge, rulings } = league;
  const { playable, setAside } = field;
  const [next] = untested(league, playable);

  if (champion === undefined || !playable.includes(champion)) {
    // A champion that was set aside may be let back in. One whose file has gone yields to the one before it.
    if (setAside.some(({ model }) => model === champion)) return undefined;
    const heir = rulings.findLast(({ model, crowned }) => crowned && playable.includes(model))?.model;
    const model = heir ?? next ?? playable.at(-1);
    return model === undefined ? undefined : { type: 'ruling', ruling: { model, crowned: true } };
  }
  if (challenge === undefined || !playable.includes(challenge.challenger))
    return next === undefined ? undefined : { type: 'challenge', challenger: next, champion };

  const { challenger: model, outcomes, pairs } = challenge;
  const { decision } = judgeChallenger(outcomes, gate);
  if (decision === 'continue' && pairs * 2 * games < gate.maxGames) return undefined;
  return { type: 'ruling', ruling: { model, against: champion, crowned: decision === 'promote', outcomes } };
}

export function untested({ rulings }: League, playable: readonly string[]): string[] {
  const tested = new Set(rulings.map(({ model }) => model));
  return playable.filter((model) => !tested.has(model));
}
