import { defaultEta, type EarlyTerminate } from '../spec/early-terminate.js';
import { bestOf, rankAt, risingBands, stopIfWorse, type StoppingRule } from './rule.js';

/** W&B's Hyperband. `strict` is off by default, as W&B's documentation has it; its schema says on. */
export function hyperband(settings: EarlyTerminate): StoppingRule {
  const { min_iter = 1, max_iter, s = 1, eta = defaultEta, strict = false } = settings;
  const bands = max_iter === undefined ? risingBands(min_iter, eta) : bandsBelow(max_iter, s, eta);
  return {
    bands: () => [...bands],
    judge(curve, others) {
      const band = bands.findLast((band) => band <= curve.length);
      if (band === undefined) return undefined;
      const ranked = rankAt(band, [curve, ...others], (reports) => reports[band - 1]!);
      const threshold = ranked[Math.floor(ranked.length / eta)]!;
      return stopIfWorse({ band, value: strict ? curve[band - 1]! : bestOf(curve), threshold });
    },
  };
}

function bandsBelow(top: number, count: number, eta: number): number[] {
  const bands = new Set<number>();
  for (let band = top / eta, made = 0; made < count && band >= 1; band /= eta, made++) bands.add(Math.trunc(band));
  return [...bands].reverse();
}
