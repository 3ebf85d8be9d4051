import { defaultEta, type EarlyTerminate } from '../spec/early-terminate.js';
import { bestOf, rankAt, risingBands, stopIfWorse, type StoppingRule } from './rule.js';

/**
 * Asynchronous successive halving, in the form that stops trials and never pauses one: of those that have reached a
 * band, the best `1 / eta` go on. Trials are ranked by their best report so far, so one bad epoch stops none.
 */
export function asha({ min_iter = 1, max_iter = Infinity, eta = defaultEta }: EarlyTerminate): StoppingRule {
  const bands = risingBands(min_iter, eta).filter((band) => band < max_iter);
  return {
    bands: () => [...bands],
    judge(curve, others) {
      const band = bands.findLast((band) => band <= curve.length);
      if (band === undefined || curve.length >= max_iter) return undefined;
      const ranked = rankAt(band, [curve, ...others], (reports) => bestOf(reports, band));
      const places = Math.max(1, Math.floor(ranked.length / eta));
      return stopIfWorse({ band, value: bestOf(curve, band), threshold: ranked[places - 1]! });
    },
  };
}
