import { mean } from '../../math/statistics.js';
import { thin } from '../evidence.js';
import { Kernel, metricOf } from '../gp/kernel.js';
import { posteriorOf, type Posterior } from '../gp/posterior.js';
import { Sites } from '../gp/sites.js';
import type { Space } from '../space/space.js';
import type { Standing } from './standings.js';

const bins = 4;
/** What an axis that does nothing explains by chance, in units of the standings' variance. */
const byChance = bins - 1;
const additiveShare = 0.3;
/** Of the one-axis kernels. That of the joint kernel grows with the root of the number of axes. */
const additiveLength = 0.3;
const jointLength = 0.5;

/** The best half of `count`, and a spread of the rest. */
export function mostTelling(standings: readonly Standing[], count: number): Standing[] {
  return [...standings.slice(0, count / 2), ...thin(standings.slice(count / 2), count / 2)];
}

/**
 * A smooth kernel that is not fitted: standings from a few reports are too rough to fit one to, and trials that cost
 * a few reports cannot wait for it. Only its length scales adapt, to how much each axis explains alone.
 */
export function kernelFor(space: Space, standings: readonly Standing[]): Kernel {
  const relevances = space.axes.map((_, axis) => relevanceOf(axis, standings));
  const typical = mean(relevances);
  const length = jointLength * Math.sqrt(space.axes.length);
  const lengths = relevances.map((relevance) => (relevance > 0 ? length * Math.sqrt(typical / relevance) : Infinity));
  return new Kernel([1 - additiveShare, additiveShare, additiveLength / length, ...lengths].map(Math.log));
}

export function surfaceThrough(space: Space, standings: readonly Standing[], kernel: Kernel): Posterior {
  const positions = standings.map(({ position }) => position);
  const readings = { values: standings.map(({ loss }) => loss), noises: standings.map(({ doubt }) => doubt) };
  return posteriorOf(new Sites(metricOf(space), positions), kernel, readings);
}

/** The sum of squares that a few steps along the axis explain. 0 if no trial has the axis. */
function relevanceOf(axis: number, standings: readonly Standing[]): number {
  const [sums, counts] = [new Float64Array(bins), new Float64Array(bins)];
  for (const { position, loss } of standings) {
    if (Number.isNaN(position[axis])) continue;
    const bin = Math.min(bins - 1, Math.floor(position[axis]! * bins));
    sums[bin]! += loss;
    counts[bin]!++;
  }
  if (standings.length > 0 && counts.every((count) => count === 0)) return 0;
  return sums.reduce((total, sum, bin) => total + (sum && sum ** 2 / counts[bin]!), byChance);
}
