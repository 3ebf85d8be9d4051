import * as Plot from '@observablehq/plot';
import { colours, draw } from '../../charts/plot.js';
import { metricScale, numberScale, spansDecades } from '../../charts/scales.js';
import type { Html } from '../../html.js';
import type { Point } from '../points.js';

type Scored = Pick<Point, 'values' | 'href'> & { title: string };

export interface Front {
  front: readonly Scored[];
  dominated: readonly Scored[];
  /** They break a constraint. */
  infeasible: readonly Scored[];
}

/** One metric against another. A line joins the front only if those are all the metrics, as it is a curve only then. */
export function frontChart(points: Front, [up, across]: [string, string], isJoined: boolean, width: number): Html {
  const { front, dominated, infeasible } = points;
  const [x, y] = [across, up].map((name) => (point: Scored) => point.values?.[name] ?? NaN) as [Of, Of];
  const all = [...front, ...dominated, ...infeasible];
  const dots = { x, y, title: 'title', href: 'href' };
  return draw(`${up} against ${across}`, width, (width) => ({
    height: 260,
    x: { ...numberScale(spansDecades(all.map(x)) ? 'log' : 'linear', all.map(x), width / 90), grid: true, inset: 12 },
    y: metricScale(all.map(y)),
    marks: [
      Plot.dot(infeasible, { ...dots, r: 3, symbol: 'times', stroke: colours.bad, className: 'infeasible' }),
      Plot.dot(dominated, { ...dots, r: 3, fill: colours.quiet, fillOpacity: 0.55 }),
      Plot.line(isJoined ? front : [], { x, y, sort: x, stroke: colours.accent, strokeOpacity: 0.5 }),
      Plot.dot(front, { ...dots, r: 4.5, fill: colours.accent, stroke: colours.surface, className: 'front' }),
    ],
  }));
}

type Of = (point: Scored) => number;
