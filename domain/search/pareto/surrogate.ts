import { logExpectedExcess, logNormalCdf } from '../../math/normal.js';
import { Kernel, type Metric, type Prior } from '../gp/kernel.js';
import { posteriorOf, type Belief, type Posterior } from '../gp/posterior.js';
import { fitLosses } from '../gp/regression.js';
import { Sites } from '../gp/sites.js';
import type { Position } from '../space/space.js';

/** A Gaussian process for one result. It works on a warped scale, and answers in the result's own units. */
export class Surrogate {
  readonly beliefAt: Posterior;
  /** The distinct results in rising order, and each as it was warped. */
  private readonly plain: number[];
  private readonly warped: number[];

  /** `results` must differ. At the `pending` positions it takes its own guess as seen, and so is not curious there. */
  constructor(
    metric: Metric,
    positions: readonly Position[],
    results: readonly number[],
    pending: readonly Position[],
  ) {
    const sites = new Sites(metric, positions);
    const { kernel, noise, values } = fitLosses(sites, results, smoothPriors(sites.axes));
    const posterior = (sites: Sites, values: number[]): Posterior =>
      posteriorOf(sites, kernel, { values, noises: values.map(() => noise) });
    const fitted = posterior(sites, values);
    const guesses = pending.map((position) => fitted(position).mean);
    this.beliefAt = posterior(new Sites(metric, [...positions, ...pending]), [...values, ...guesses]);
    const pairs = [...new Map(values.map((value, site) => [value, results[site]!]))].sort(
      ([one], [other]) => one - other,
    );
    [this.warped, this.plain] = [pairs.map(([value]) => value), pairs.map(([, result]) => result)];
  }

  guessAt(position: Position): number {
    return interpolate(this.beliefAt(position).mean, this.warped, this.plain);
  }

  /** The log of the chance that the result is at most `limit`. */
  logChanceBelow(limit: number): (position: Position) => number {
    const warped = interpolate(limit, this.plain, this.warped);
    return (position) => {
      const { mean, deviation } = this.beliefAt(position);
      return logNormalCdf((warped - mean) / deviation);
    };
  }

  /** By how much the result is expected to fall short of each of some rising levels. Between two, the warp counts as straight. */
  expectedGains(levels: readonly number[]): (position: Position) => number[] {
    const warped = levels.map((level) => interpolate(level, this.plain, this.warped));
    const first = warped[0]!;
    const stretches = levels.map((level, index) =>
      index === 0
        ? level - interpolate(first - 1, this.warped, this.plain)
        : (level - levels[index - 1]!) / (warped[index]! - warped[index - 1]!) || 0,
    );
    return (position) => {
      const belief = this.beliefAt(position);
      let [total, below] = [0, 0];
      return warped.map((level, index) => {
        const gain = expectedGain(level, belief);
        if (gain > below) total += stretches[index]! * (gain - below);
        below = gain;
        return total;
      });
    };
  }
}

/** A front runs right across the space, along broad trends such as cost with size. So long length scales are expected. */
function smoothPriors(axes: number): Prior[] {
  const warpStrength = { centre: 0.3, spread: 1 };
  const logNoise = { centre: -2.5, spread: 2 };
  const logLength = { centre: Math.log(0.6 * Math.sqrt(axes)), spread: 0.9 };
  return [warpStrength, logNoise, ...Kernel.priors(axes, { centre: 0.5, spread: 1.5 }, logLength)];
}

function expectedGain(level: number, { mean, deviation }: Belief): number {
  return deviation * Math.exp(logExpectedExcess((level - mean) / deviation));
}

/** Beyond the ends it goes on at the slope of the outer quarter, since that of two close neighbours may be all rounding. */
function interpolate(x: number, xs: readonly number[], ys: readonly number[]): number {
  const [last, quarter] = [xs.length - 1, Math.ceil((xs.length - 1) / 4)];
  const above = xs.findIndex((known) => known > x);
  const [from, to] = above === 0 ? [0, quarter] : above < 0 ? [last, last - quarter] : [above - 1, above];
  return ys[from]! + ((x - xs[from]!) * (ys[to]! - ys[from]!)) / (xs[to]! - xs[from]!);
}
