import { jitterOf, type Progress } from './progress.js';
import { isWorthWaitingFor } from './slow-start.js';
import { rankAt, stopIfWorse, type Contenders, type Curve, type Verdict } from './rule.js';

/** The share of trials that pass the first band, the second, and each later one. */
const passing = [0.75, 0.5, 0.67];
/** At a band, trials are compared as they would stand this many doublings later. */
const lookAhead = 1.5;
/** A forecast allows for this many times the gain that the last doubling suggests. */
const optimism = 1.4;
/** In this share of a training a forecast is mostly noise, so it stops no trial that has kept up with the leader. */
const earlyShare = 0.125;
/** Until a trial has finished, a training is taken to have at least this many reports. */
const leastLength = 16;

interface Field extends Contenders {
  others: readonly Curve[];
  /** The first band. */
  first: number;
  /** The most reports that any trial has made. */
  longest: number;
}

/**
 * For a sweep in which the time saved buys more trials. A trial stops if it is among the least promising at a band, or
 * if a hopeful forecast falls short of the leader. The leader never stops, and slow starters are waited for.
 */
export function eagerVerdict(progress: Progress, curve: Curve, field: Field): Verdict | undefined {
  const { finished, running, others, first, longest } = field;
  // A running trial's best report is safe, but its last may yet get worse.
  const isSafe = progress.summary === 'best';
  const [leader] = progress.bestFirst(isSafe || finished.length === 0 ? [...finished, ...running] : finished);
  if (leader === undefined || progress.level(curve) <= progress.level(leader)) return undefined;

  const length = Math.max(longest, curve.length + 1, finished.length === 0 ? leastLength : 0);
  if (isWorthWaitingFor(progress, curve, { leader, others, first, length: finished.length === 0 ? undefined : length }))
    return undefined;
  const screened = screen(progress, curve, leader, field);
  if (screened || curve.length < 2 * first || (!isSafe && finished.length === 0)) return screened;
  const isEarly =
    curve.length <= (finished.length === 0 ? leader.length : Math.min(leader.length, earlyShare * length));
  if (isEarly && progress.level(curve) <= progress.level(leader, curve.length)) return undefined;
  const value = progress.projected(curve, curve.length, optimism * Math.log2(length / curve.length)) - jitterOf(curve);
  return stopIfWorse({ band: curve.length, value, threshold: progress.level(leader) });
}

function screen(progress: Progress, curve: Curve, leader: Curve, { others, first }: Field): Verdict | undefined {
  const rung = Math.floor(Math.log2(curve.length / first));
  const band = first * 2 ** rung;
  const promise = (reports: Curve): number => progress.projected(reports, band, lookAhead);
  const ranked = rankAt(band, [curve, ...others], promise);
  const places = Math.max(1, Math.floor(ranked.length * (passing[rung] ?? passing.at(-1)!)));
  // If the leader started slowly, so may others.
  const threshold = Math.max(ranked[places - 1]!, leader.length >= band ? promise(leader) : -Infinity);
  return stopIfWorse({ band, value: promise(curve), threshold });
}
