import * as Plot from '@observablehq/plot';
import type { Importance } from '../../../domain/search/importance.js';
import { colours, draw, widths } from '../../charts/plot.js';
import { levelScale, metricScale, numberScale } from '../../charts/scales.js';
import { shorten } from '../../format.js';
import type { Html } from '../../html.js';
import { coordinateOf, levelsOf, type Varied } from '../parameters.js';
import { leadersAmong, type Point } from '../points.js';
import { pointColour } from './best-so-far.js';

/** The metric against one parameter. */
export function parameterChart(ranked: readonly Point[], parameter: Varied, width: number): Html {
  const leaders = leadersAmong(ranked);
  const dots = ranked.flatMap((point, rank) => {
    const x = coordinateOf(parameter, point.params);
    return x === undefined ? [] : [{ ...point, x, colour: rank < leaders ? colours.accent : pointColour(point) }];
  });
  const coordinates = dots.map(({ x }) => x);
  const { scale } = parameter;
  return draw(`The metric against ${parameter.name}`, {
    width,
    height: 180,
    marginLeft: 42,
    marginRight: 8,
    x:
      scale === 'point'
        ? levelScale(levelsOf(coordinates), width - 40)
        : { ...numberScale(scale, coordinates.map(Number), Math.round(width / 70)), inset: 8 },
    y: metricScale(ranked.map(({ value }) => value)),
    marks: [
      Plot.dot(dots.reverse(), {
        x: 'x',
        y: 'value',
        r: 2.8,
        fill: 'colour',
        fillOpacity: 0.7,
        title: 'title',
        href: 'href',
      }),
    ],
  });
}

export function importanceChart(shares: readonly Importance[]): Html {
  const bar = { x: 'share', y: 'name' };
  return draw("Each parameter's share of the effect on the metric", {
    width: widths[4],
    height: 42 * shares.length,
    marginLeft: 0,
    marginTop: 0,
    marginBottom: 0,
    marginRight: 40,
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, type: 'band', domain: shares.map(({ name }) => name), padding: 0.76, paddingOuter: 0.38 },
    marks: [
      Plot.barX(shares, { ...bar, x: 1, fill: colours.line, rx: 5, dy: 8 }),
      Plot.barX(shares, { ...bar, fill: colours.accent, rx: 5, dy: 8 }),
      Plot.text(shares, {
        y: 'name',
        text: ({ name }: Importance) => shorten(name, 48),
        frameAnchor: 'left',
        dy: -8,
        fill: colours.text,
        fontSize: 12.5,
      }),
      Plot.text(shares, {
        y: 'name',
        text: ({ share }: Importance) => `${Math.round(share * 100)}%`,
        frameAnchor: 'right',
        dx: 40,
        dy: 8,
        fontSize: 12.5,
      }),
    ],
  });
}
