import type { Fixture } from './entries.js';
import type { Field } from './field.js';
import type { League } from './league.js';

/** The queued pairs whose models can both play: those asked for by hand, then new models', then refills. */
export function waitingFixtures(
  { queue }: League,
  playable: readonly string[],
  first: 'newest' | 'oldest' = 'newest',
): Fixture[] {
  const ages = new Map((first === 'newest' ? playable : playable.toReversed()).map((model, index) => [model, index]));
  const urgency = ({ cause, models }: Fixture): number =>
    cause === 'request' ? playable.length : cause === 'newcomer' ? ages.get(models[0])! : -1;
  return queue.filter(({ models }) => models.every((model) => ages.has(model))).sort((a, b) => urgency(b) - urgency(a));
}

/** The pair that the gate wants played, if it is testing a challenger. */
export function gateFixture({ challenge }: League, playable: readonly string[]): Fixture | undefined {
  if (challenge === undefined) return undefined;
  const models = [challenge.challenger, challenge.champion] as const;
  return models.every((model) => playable.includes(model)) ? { models, cause: 'gate' } : undefined;
}

/** The next pairs to start. Checks go first. The gate takes turns with the refills, so that neither starves the other. */
export function drawFixtures(league: League, { playable, checks, following }: Field, count: number): Fixture[] {
  // A trainer that is still at work deletes its oldest checkpoints.
  const waiting = waitingFixtures(league, playable, following === 'open' ? 'oldest' : 'newest');
  const gate = gateFixture(league, playable);
  const inCheck = Object.values(league.playing).flatMap(({ cause, models }) => (cause === 'check' ? [models[0]] : []));
  const drawn = checks.filter(({ models }) => !inCheck.includes(models[0])).slice(0, Math.max(count, 0));
  while (drawn.length < count) {
    const isGatesTurn = waiting[0]?.cause === 'refill' && (league.counts.started + drawn.length) % 2 === 0;
    const next = (isGatesTurn ? gate : undefined) ?? waiting.shift() ?? gate;
    if (next === undefined) break;
    drawn.push(next);
  }
  return drawn;
}
