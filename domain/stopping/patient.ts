import { jitterOf, type Progress } from './progress.js';
import { stopIfWorse, type Curve, type Verdict } from './rule.js';

/** A trial may yet gain as much as any of this many best trials did from the same point. */
const examples = 3;
/** Or this many times as much. A trial on the same plateau as the best would otherwise be forecast only to tie. */
const optimism = 1.15;
/** A curve is taking off if its later half gains this many times as fast as its earlier half. */
const takeOff = 1.5;
const jitters = 3;

/**
 * For a sweep with a fixed number of trials, where stopping the winner costs more than any saving. A trial stops only
 * if it would fall short of the best finished one even at its present pace, or with the gains that the best ones made.
 */
export function patientVerdict(
  progress: Progress,
  curve: Curve,
  finished: readonly Curve[],
  length: number,
): Verdict | undefined {
  const [reports, half] = [curve.length, curve.length >> 1];
  const best = progress.bestFirst(finished).slice(0, examples);
  if (best[0] === undefined || half < 1) return undefined;

  const [early, late, jitter] = [progress.gain(curve, 1, half), progress.gain(curve, half, reports), jitterOf(curve)];
  const pace = late / (reports - half);
  if (half > 1 && late > jitter && pace > (takeOff * early) / (half - 1)) return undefined;
  const precedents = best.map(
    (other) => optimism * progress.gain(other, Math.min(reports, other.length), other.length),
  );
  const value = progress.level(curve) - Math.max(pace * (length - reports), ...precedents) - jitters * jitter;
  return stopIfWorse({ band: reports, value, threshold: progress.level(best[0]) });
}
