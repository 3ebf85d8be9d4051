import type { Scoring } from '../metrics/stats.js';
import { bestOf, type Curve } from './rule.js';

export type Summary = Scoring['summary'];

/** However often a script reports, its training is judged in about this many steps. */
const stepsInTraining = 50;

/** Reads how far curves have got, and how fast, for a metric that is scored by `summary`. */
export class Progress {
  constructor(readonly summary: Summary) {}

  /** What a trial would score if it ended after so many reports. One last value is noisy, so a few are averaged. */
  level(curve: Curve, reports = curve.length): number {
    if (this.summary === 'best' || reports === 0) return bestOf(curve, reports);
    const count = Math.ceil(reports / 8);
    let level = 0;
    for (let index = reports - count; index < reports; index++) level += curve[index]! / count;
    return level;
  }

  bestFirst(curves: readonly Curve[]): Curve[] {
    const scored = curves.map((curve) => ({ curve, level: this.level(curve) })).filter(({ level }) => level < Infinity);
    return scored.sort((one, other) => one.level - other.level).map(({ curve }) => curve);
  }

  /** How far the level fell between two numbers of reports, or 0 if it did not. */
  gain(curve: Curve, from: number, to: number): number {
    const gain = from < 1 ? 0 : this.level(curve, from) - this.level(curve, to);
    return gain > 0 ? gain : 0;
  }

  /** The level, if each of so many more doublings of the trial's length gains as much as the last did. */
  projected(curve: Curve, reports: number, doublings: number): number {
    const half = reports >> 1;
    const gain = this.gain(curve, half, reports);
    return this.level(curve, reports) - (gain && (doublings * gain) / Math.log2(reports / half));
  }
}

/** The mean step for the worse in the later half of a curve: 0 for one that only improves. */
export function jitterOf(curve: Curve): number {
  const from = Math.max(1, curve.length >> 1);
  let total = 0;
  for (let index = from; index < curve.length; index++) {
    const rise = curve[index]! - curve[index - 1]!;
    if (rise > 0 && rise < Infinity) total += rise;
  }
  return total && total / (curve.length - from);
}

/** The fewest reports that say something of a training of this length: 1 for epochs, more for batches. A power of 2. */
export function firstBand(length: number): number {
  return 2 ** Math.max(0, Math.floor(Math.log2(length / stepsInTraining)));
}

export function longestOf(curves: readonly Curve[]): number {
  return curves.reduce((longest, { length }) => Math.max(longest, length), 0);
}
