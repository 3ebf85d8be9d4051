import * as Plot from '@observablehq/plot';
import { colours, draw, type Legend } from '../../charts/plot.js';
import { elapsedScale, extent, metricScale } from '../../charts/scales.js';
import type { Html } from '../../html.js';
import type { Clock } from '../../run-clock.js';
import { titleOf, type Point } from '../points.js';

/** Every trial's score at its end, and the staircase of those that set a record. */
export function bestSoFarChart(points: readonly Point[], records: readonly Point[], clock: Clock, width: number): Html {
  const x = ({ endedAt }: Point): number => Math.max(0, clock(endedAt));
  const [, end] = extent([...points, ...records].map(x));
  const steps = records.map((point) => [x(point), point.value]);
  const dots = { x, y: 'value', title: titleOf, href: 'href' };
  return draw('The best result so far, over time', width, (width) => ({
    height: 240,
    x: elapsedScale(0, end * 1.02, width / 85),
    y: metricScale([...points, ...records].map(({ value }) => value)),
    marks: [
      Plot.dot(points, { ...dots, r: 3, fill: pointColour, fillOpacity: 0.55 }),
      Plot.line([...steps, ...records.slice(-1).map(({ value }) => [end * 1.02, value])], {
        curve: 'step-after',
        stroke: colours.accent,
        strokeWidth: 2,
      }),
      Plot.dot(records, { ...dots, r: 4, fill: colours.accent, stroke: colours.surface }),
    ],
  }));
}

/** Names the colours of `points`. `leading` is what the accent stands for. */
export function pointsLegend(points: readonly Point[], leading: string): Legend {
  return {
    ...(points.some(({ isPruned }) => !isPruned) && { [leading]: 'accent', completed: 'quiet' }),
    ...(points.some(({ isPruned }) => isPruned) && { pruned: 'warn' }),
  };
}

export function pointColour({ isPruned }: Point): string {
  return isPruned ? colours.warn : colours.quiet;
}
