import { bestPairing } from './best.js';
import { minigoPairing } from './minigo.js';
import type { PairingRule, PairingSettings } from './rule.js';

/** By the name that a zoo's `pairing` key gives. */
export const pairingRules = {
  best: bestPairing,
  minigo: minigoPairing,
} as const satisfies Record<string, (settings: PairingSettings) => PairingRule>;

export type PairingName = keyof typeof pairingRules;
