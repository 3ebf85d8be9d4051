import type { PairingName } from '../../../../domain/spec/zoo.js';
import { bestPairing } from './best.js';
import { minigo2019, minigoPairing } from './minigo.js';
import type { LoadLimits, PairingRule, PairingSettings } from './rule.js';

/** By the name that a zoo's `pairing` key gives. */
export const pairingRules = {
  best: bestPairing,
  minigo: minigoPairing,
} as const satisfies Record<PairingName, (settings: PairingSettings) => PairingRule>;

/** A rule that has none leaves the load to the zoo's own concurrency. */
export const loadLimits: Partial<Record<PairingName, LoadLimits>> = { minigo: minigo2019.limits };
