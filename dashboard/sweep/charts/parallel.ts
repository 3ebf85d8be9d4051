import * as Plot from '@observablehq/plot';
import { colours, draw, widths } from '../../charts/plot.js';
import { everyNth, extent, spansDecades, ticksOf } from '../../charts/scales.js';
import { formatNumber, shorten } from '../../format.js';
import type { Html } from '../../html.js';
import { coordinateOf, levelsOf, type Varied } from '../parameters.js';
import { leadersAmong, type Point } from '../points.js';
import { pointColour } from './best-so-far.js';

type Coordinate = number | string | undefined;

/** One upright axis. Heights run from 0 to 1. */
interface Axis {
  name: string;
  heights: number[];
  ticks: { height: number; text: string }[];
}

/** Below the axis, where trials pass that did not have the parameter. */
const offHeight = -0.1;

/** One line a trial, through each parameter to the metric. The best tenth of `ranked` stand out. */
export function parallelChart(ranked: readonly Point[], varied: readonly Varied[], metric: string): Html {
  const values = ranked.map(({ value }) => value);
  const axes = [
    ...varied.map((parameter) =>
      axisOf(
        parameter,
        ranked.map(({ params }) => coordinateOf(parameter, params)),
      ),
    ),
    axisOf({ name: metric, scale: spansDecades(values) ? 'log' : 'linear' }, values),
  ];
  const lines = (points: readonly Point[], firstRank: number): object[] =>
    points.flatMap((point, index) =>
      axes.map(({ heights }, x) => ({ ...point, x, y: heights[firstRank + index], colour: pointColour(point) })),
    );
  const leaders = leadersAmong(ranked);
  const line = { x: 'x', y: 'y', z: 'trial', title: 'title', href: 'href', curve: 'monotone-x' } as const;
  const ticks = axes.flatMap(({ ticks }, x) => ticks.map((tick) => ({ ...tick, x })));
  const nameLength = Math.floor(150 / axes.length);
  return draw(`Parallel coordinates: each trial's values, and its ${metric}`, {
    width: widths[12],
    height: 270,
    marginTop: 28,
    marginBottom: 8,
    marginLeft: 60,
    marginRight: 90,
    x: { axis: null },
    y: { axis: null },
    marks: [
      Plot.ruleX(axes, { x: (_, x: number) => x, y1: 0, y2: 1, strokeOpacity: 0.6 }),
      Plot.line(lines(ranked.slice(leaders), leaders), {
        ...line,
        stroke: 'colour',
        strokeOpacity: 0.3,
        strokeWidth: 1,
      }),
      Plot.line(lines(ranked.slice(0, leaders), 0), { ...line, stroke: colours.accent, strokeOpacity: 0.85 }),
      Plot.text(ticks, { x: 'x', y: 'height', text: 'text', textAnchor: 'start', dx: 6, ...halo }),
      Plot.text(axes, {
        x: (_, x: number) => x,
        y: 1,
        dy: -20,
        text: ({ name }: Axis) => shorten(name, nameLength),
        fill: colours.text,
        fontWeight: 600,
      }),
    ],
  });
}

const halo = { fill: colours.text, stroke: colours.surface, strokeWidth: 5, pointerEvents: 'none' };

function axisOf({ name, scale }: Varied, coordinates: Coordinate[]): Axis {
  const given = coordinates.filter((coordinate) => coordinate !== undefined);
  const levels = scale === 'point' ? levelsOf(given) : [];
  const place = (coordinate: number | string): number => {
    if (scale === 'point') return levels.indexOf(String(coordinate));
    return scale === 'log' ? Math.log(Number(coordinate)) : Number(coordinate);
  };
  const [least, most] = extent(given.map(place));
  const heightOf = (coordinate: Coordinate): number => {
    if (coordinate === undefined) return offHeight;
    return least === most ? 0.5 : (place(coordinate) - least) / (most - least);
  };
  const marked: (number | string)[] = scale === 'point' ? everyNth(levels, 12) : ticksOf(scale, given.map(Number), 5);
  const ticks = marked.map((tick) => ({
    height: heightOf(tick),
    text: typeof tick === 'number' ? formatNumber(tick, 4) : shorten(tick, 18),
  }));
  if (given.length < coordinates.length) ticks.push({ height: offHeight, text: 'not set' });
  return { name, heights: coordinates.map(heightOf), ticks };
}
