import type { EarlyTerminate } from '../spec/early-terminate.js';
import { asha } from './asha.js';
import { forecast } from './forecast.js';
import { hyperband } from './hyperband.js';
import { medianRule } from './median.js';
import type { Summary } from './progress.js';
import type { StoppingRule } from './rule.js';

export type { Contenders, Curve, StoppingRule, Verdict } from './rule.js';

const rules = { forecast, hyperband, asha, median: medianRule };

/** `summary` says which of its reports scores a trial. */
export function createStoppingRule(settings: EarlyTerminate, summary: Summary = 'best'): StoppingRule {
  return rules[settings.type](settings, summary);
}
