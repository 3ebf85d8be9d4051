import * as Plot from '@observablehq/plot';
import { colours, draw } from '../charts/plot.js';
import { levelScale, metricScale } from '../charts/scales.js';
import { formatNumber } from '../format.js';
import type { Html } from '../html.js';

export interface ModelValue {
  model: string;
  value: number;
  href?: string;
  isBest?: boolean;
}

export function byModelChart(metric: string, values: readonly ModelValue[], width: number): Html {
  const title = ({ model, value }: ModelValue): string => `${model}: ${formatNumber(value)}`;
  return draw(`${metric} by model`, width, (width) => ({
    height: 200,
    x: levelScale(
      values.map(({ model }) => model),
      width,
    ),
    y: metricScale(values.map(({ value }) => value)),
    r: { type: 'identity' },
    marks: [
      Plot.line(values, { x: 'model', y: 'value', stroke: colours.accent, strokeWidth: 2 }),
      Plot.dot(values, {
        x: 'model',
        y: 'value',
        r: ({ isBest }: ModelValue) => (isBest ? 6 : values.length > 60 ? 2 : 3.5),
        fill: ({ isBest }: ModelValue) => (isBest ? colours.good : colours.accent),
        title,
        href: 'href',
      }),
    ],
  }));
}
