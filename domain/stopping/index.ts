import type { EarlyTerminate } from '../spec/early-terminate.js';
import { asha } from './asha.js';
import { hyperband } from './hyperband.js';
import { medianRule } from './median.js';
import type { StoppingRule } from './rule.js';

export type { Curve, StoppingRule, Verdict } from './rule.js';

const rules = { hyperband, asha, median: medianRule };

export function createStoppingRule(settings: EarlyTerminate): StoppingRule {
  return rules[settings.type](settings);
}
