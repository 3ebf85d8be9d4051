import * as Plot from '@observablehq/plot';
import { formatPercent } from '../../../domain/format.js';
import type { Importance } from '../../../domain/search/importance.js';
import { colours, draw } from '../../charts/plot.js';
import { levelScale, metricScale, numberScale } from '../../charts/scales.js';
import type { Html } from '../../html.js';
import { meters } from '../../parts/blocks.js';
import { coordinateOf, levelsOf, type Varied } from '../parameters.js';
import { leadersAmong, titleOf, type Point } from '../points.js';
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
  return draw(`The metric against ${parameter.name}`, width, (width) => ({
    height: 180,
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
        title: titleOf,
        href: 'href',
      }),
    ],
  }));
}

export function importanceChart(shares: readonly Importance[]): Html {
  return meters(shares.map(({ name, share }) => ({ name, share, text: formatPercent(share) })));
}
