import { median, sum } from '../math/statistics.js';
import type { Progress } from './progress.js';
import type { Curve } from './rule.js';

/** A curve is flat until it has closed this share of its gap to the leader. */
const leastGain = 0.05;
/** A curve is steady if its later half gains this share as fast as its earlier half. */
const steadyPace = 0.9;
/** A warm-up is taken to be over after this share of a training. */
const longestWarmUp = 0.34;
/** Waiting for slow starters that come to nothing may take this share of a sweep's reports. */
const patience = 0.08;

interface Race {
  leader: Curve;
  others: readonly Curve[];
  /** The first band. */
  first: number;
  /** Of a training. It is unknown until a trial has finished. */
  length?: number;
}

/**
 * Whether a trial that is behind may only be starting slowly, and is worth the wait. First reports cannot tell a
 * warm-up from a failure to learn, so a few such trials are waited for, and all are once one of them leads.
 */
export function isWorthWaitingFor(progress: Progress, curve: Curve, { leader, others, first, length }: Race): boolean {
  const best = progress.level(leader);
  const isFlat = (one: Curve, reports: number): boolean =>
    progress.gain(one, first, reports) < leastGain * (progress.level(one, reports) - best);
  const isSlow = (one: Curve, reports: number): boolean => {
    const half = (first + reports) >> 1;
    const pace = progress.gain(one, half, reports) / (reports - half);
    const isSteady = half > first && pace > (steadyPace * progress.gain(one, first, half)) / (half - first);
    if (length === undefined || reports <= longestWarmUp * length) return isSteady || isFlat(one, reports);
    return isSteady && !isFlat(one, reports);
  };

  const reports = curve.length;
  if (progress.level(curve) === Infinity || !isSlow(curve, reports)) return false;
  const warmUp = Math.max((first + reports) >> 1, 2 * first);
  if (leader.length > warmUp && isFlat(leader, warmUp)) return true;

  const startOf = (one: Curve): number => progress.level(one, Math.min(first, one.length));
  if (length === undefined || startOf(curve) < median(others.map(startOf))) return false;
  const inVain = others.filter(
    (other) => other.length > Math.max(reports, 2 * first) && isSlow(other, other.length - 1),
  );
  return reportsOf(inVain) <= patience * reportsOf(others);
}

function reportsOf(curves: readonly Curve[]): number {
  return sum(curves.map(({ length }) => length));
}
