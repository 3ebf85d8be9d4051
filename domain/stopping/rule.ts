/** A trial's reports of the metric, in order, as losses: lower is better. One that was not finite is Infinity, the worst. */
export type Curve = ArrayLike<number>;

/** Why a trial should stop: after `band` reports its `value` was above `threshold`. */
export interface Verdict {
  band: number;
  value: number;
  threshold: number;
}

/** Those of the other trials that could be the sweep's best. */
export interface Contenders {
  finished: readonly Curve[];
  running: readonly Curve[];
}

export interface StoppingRule {
  /** A verdict if the trial should stop now. `others` are all the other trials, in any state. */
  judge(curve: Curve, others: readonly Curve[], contenders?: Contenders): Verdict | undefined;
  /** The numbers of reports at which trials are compared, in rising order. */
  bands(): number[];
}

const mostBands = 100;
/** No trial reports this often, so a higher band would only clutter a dry run. */
const highestBand = 1e9;

/** `first`, `first * factor` and so on, cut to whole numbers. */
export function risingBands(first: number, factor: number): number[] {
  const bands = new Set<number>();
  for (let band = first, count = 0; count < mostBands && band <= highestBand; band *= factor, count++) {
    bands.add(Math.trunc(band));
  }
  return [...bands];
}

export function bestOf(curve: Curve, reports = curve.length): number {
  let best = Infinity;
  for (let index = 0; index < reports; index++) if (curve[index]! < best) best = curve[index]!;
  return best;
}

/** One score for each curve that has reached `band`, best first. */
export function rankAt(band: number, curves: readonly Curve[], score: (curve: Curve) => number): Float64Array {
  return new Float64Array(curves.filter((curve) => curve.length >= band).map(score)).sort();
}

export function stopIfWorse(verdict: Verdict): Verdict | undefined {
  return verdict.value > verdict.threshold ? verdict : undefined;
}
