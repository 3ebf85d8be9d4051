import type { PairFailure } from './entries.js';
import type { Pair } from './pairing/rule.js';

/** A failed pair. A crash does not say whose fault it was, so both models may be suspects. */
export interface Mishap extends PairFailure {
  suspects: string[];
  /** No pair has been played through since. */
  isRecent: boolean;
}

export interface Culprit {
  model: string;
  /** The last failure that is put down to it. */
  last: PairFailure;
}

export const mostFailures = 3;

/** A model that has played before is not suspected beside one that never has. */
export function suspectsOf(models: Pair, proven: readonly string[]): string[] {
  const unproven = models.filter((model) => !proven.includes(model));
  return unproven.length > 0 ? unproven : [...models];
}

export function afterSuccess(mishaps: readonly Mishap[], cleared: Pair): Mishap[] {
  return mishaps
    .map((mishap) => ({ ...mishap, suspects: mishap.suspects.filter((model) => !cleared.includes(model)) }))
    .flatMap((mishap) => (mishap.suspects.length > 0 ? [{ ...mishap, isRecent: false }] : []));
}

/**
 * The models to set aside. The one that explains the most failures goes first and takes them with it, so its opponents
 * stay in. It is worked out afresh each time, so a model that was wrongly blamed comes back as the evidence grows.
 */
export function culpritsOf(mishaps: readonly Mishap[]): Culprit[] {
  const culprits: Culprit[] = [];
  for (let unexplained = mishaps; ;) {
    const charges = new Map<string, Mishap[]>();
    for (const mishap of unexplained)
      for (const model of mishap.suspects) charges.set(model, [...(charges.get(model) ?? []), mishap]);
    const [model, own = []] = [...charges].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    if (model === undefined || own.length < mostFailures) return culprits;
    culprits.push({ model, last: own.at(-1)! });
    unexplained = unexplained.filter((mishap) => !own.includes(mishap));
  }
}
