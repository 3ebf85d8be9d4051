import * as Plot from '@observablehq/plot';
import type { TrialState } from '../../../kinds/sweep/summary.js';
import { colours, draw, type Legend, type Tone } from '../../charts/plot.js';
import { extent, metricScale, numberScale } from '../../charts/scales.js';
import type { Html } from '../../html.js';
import type { Curve } from '../curves.js';

const tones: Partial<Record<TrialState, Tone>> = { running: 'good', pruned: 'warn', failed: 'bad' };

export function curvesLegend(curves: readonly Curve[], leader: string | undefined): Legend {
  const others = curves.filter(({ trial }) => trial !== leader);
  const states = [...new Set(others.map(({ state }) => state))].sort();
  return {
    ...(others.length < curves.length && { best: 'accent' }),
    ...Object.fromEntries(states.map((state) => [state, tones[state] ?? 'quiet'])),
  };
}

/** A pruned trial ends in a cross. The `leader` is drawn last, and boldest. */
export function curvesChart(curves: readonly Curve[], leader: string | undefined, width: number): Html {
  const points = curves.flatMap(({ trial, state, href, points }) => {
    const colour = colours[trial === leader ? 'accent' : (tones[state] ?? 'quiet')];
    const title = `${trial}, ${state}`;
    return points.map(([x, y], index) => ({
      x,
      y,
      trial,
      state,
      colour,
      title,
      href,
      isLast: index === points.length - 1,
    }));
  });
  const ends = points.filter(({ isLast }) => isLast);
  const [, reports] = extent(ends.map(({ x }) => x));
  const mark = { x: 'x', y: 'y', title: 'title', href: 'href' };
  const line = { ...mark, z: 'trial', stroke: 'colour' };
  return draw('Learning curves', {
    width,
    height: 240,
    x: { ...numberScale('linear', [1, reports], Math.min(8, reports - 1)), inset: 6 },
    y: metricScale(points.map(({ y }) => y)),
    marks: [
      Plot.line(
        points.filter(({ trial }) => trial !== leader),
        { ...line, strokeWidth: 1.2, strokeOpacity: 0.5 },
      ),
      Plot.line(
        points.filter(({ trial }) => trial === leader),
        { ...line, strokeWidth: 2.4 },
      ),
      Plot.dot(
        ends.filter(({ state }) => state !== 'pruned'),
        { ...mark, r: 2.2, fill: 'colour' },
      ),
      Plot.dot(
        ends.filter(({ state }) => state === 'pruned'),
        { ...mark, r: 3.5, symbol: 'times', stroke: colours.warn, className: 'pruned' },
      ),
    ],
  });
}
