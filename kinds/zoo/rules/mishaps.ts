import type { Fixture, PairFailure } from './entries.js';
import type { Pair } from './pairing/rule.js';

/** A failed pair. A crash does not say whose fault it was, so both models are suspects until they play a pair through. */
export interface Mishap extends PairFailure {
  suspects: string[];
  /** The suspects that have since played themselves without failing. */
  passed?: string[];
  /** The model failed against itself. */
  isAlone?: boolean;
  /** No pair has been played through since. */
  isRecent: boolean;
}

export interface Culprit {
  model: string;
  /** The last failure that is put down to it. */
  last: PairFailure;
}

export const mostFailures = 3;

export function mishapOf([one, other]: Pair, { job, reason, round }: PairFailure): Mishap {
  return { job, reason, round, suspects: [...new Set([one, other])], isAlone: one === other, isRecent: true };
}

export function afterSuccess(mishaps: readonly Mishap[], [one, other]: Pair): Mishap[] {
  // A model that can play itself may still fail against others, so that does not clear it.
  if (one === other) {
    return mishaps.map((mishap) =>
      mishap.suspects.includes(one) ? { ...mishap, passed: [...(mishap.passed ?? []), one] } : mishap,
    );
  }
  return mishaps
    .map((mishap) => ({ ...mishap, suspects: mishap.suspects.filter((model) => model !== one && model !== other) }))
    .filter(({ suspects }) => suspects.length > 0)
    .map((mishap) => ({ ...mishap, isRecent: false }));
}

/** The models to set aside: those that failed against themselves, or too often against opponents that can play. */
export function culpritsOf(mishaps: readonly Mishap[]): Culprit[] {
  // One that has since played itself may only have met an outage, and gets as many tries again.
  const isGuilty = (model: string, own: Mishap[]): boolean =>
    own.some(({ isAlone }) => isAlone) ||
    unanswered(model, own).length >= mostFailures ||
    own.length >= 2 * mostFailures;
  return [...bySuspect(mishaps.filter(({ suspects }) => suspects.length === 1))]
    .filter(([model, own]) => isGuilty(model, own))
    .map(([model, own]) => ({ model, last: own.at(-1)! }));
}

/**
 * A pair for each model that fails too often, to show whether the fault is its own. One that has failed against a
 * single opponent meets another, if there is one above suspicion. Any other plays itself.
 */
export function checksOf(
  mishaps: readonly Mishap[],
  playable: readonly string[],
  proven: readonly string[],
): Fixture[] {
  const charges = bySuspect(mishaps);
  const open = (model: string): Mishap[] => unanswered(model, charges.get(model) ?? []);
  const trusted = playable.filter((model) => !charges.has(model));
  const witness = trusted.findLast((model) => proven.includes(model)) ?? trusted.at(-1);
  return playable
    .filter((model) => open(model).length >= mostFailures)
    .map((model) => {
      const opponents = new Set(open(model).map(({ suspects }) => suspects.find((other) => other !== model)));
      return { models: [model, (opponents.size === 1 ? witness : undefined) ?? model], cause: 'check' };
    });
}

/** The last of too many failures between models that can each play themselves, which no further pair will explain. */
export function deadlockOf(mishaps: readonly Mishap[]): Mishap | undefined {
  const unexplained = mishaps.filter(
    ({ suspects, passed, isRecent }) =>
      isRecent && suspects.length === 2 && suspects.every((model) => passed?.includes(model)),
  );
  if (unexplained.length < 2 * mostFailures) return undefined;
  const last = unexplained.at(-1)!;
  return { ...last, reason: `${last.reason}. ${last.suspects.join(' and ')} fail together, but neither does alone` };
}

function unanswered(model: string, mishaps: readonly Mishap[]): Mishap[] {
  return mishaps.filter(({ passed }) => !passed?.includes(model));
}

function bySuspect(mishaps: readonly Mishap[]): Map<string, Mishap[]> {
  const charges = new Map<string, Mishap[]>();
  for (const mishap of mishaps) {
    for (const model of mishap.suspects) {
      if (!charges.has(model)) charges.set(model, []);
      charges.get(model)!.push(mishap);
    }
  }
  return charges;
}
