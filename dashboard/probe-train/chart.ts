import * as Plot from '@observablehq/plot';
import { colours, draw, widths, type Legend } from '../charts/plot.js';
import { elapsedScale } from '../charts/scales.js';
import { formatDuration } from '../format.js';
import type { Html } from '../html.js';

/** A stretch of the budget, in milliseconds from its start. */
export interface Stretch {
  name: 'probe' | 'train' | 'planned' | 'reserve';
  from: number;
  to: number;
}

export const budgetLegend: Legend = { probe: 'good', train: 'accent', planned: 'accent faint', reserve: 'warn faint' };

const looks: Record<Stretch['name'], { colour: string; opacity: number }> = {
  probe: { colour: colours.good, opacity: 1 },
  train: { colour: colours.accent, opacity: 1 },
  planned: { colour: colours.accent, opacity: 0.3 },
  reserve: { colour: colours.warn, opacity: 0.3 },
};

export function budgetChart(stretches: readonly Stretch[], budgetMs: number): Html {
  const bars = stretches.map((stretch) => ({
    ...stretch,
    ...looks[stretch.name],
    title: `${stretch.name}: ${formatDuration(stretch.to - stretch.from)}`,
  }));
  return draw(`How the budget is spent. ${bars.map(({ title }) => title).join(', ')}`, widths[12], (width) => ({
    height: 60,
    marginTop: 0,
    marginLeft: 12,
    marginRight: 24,
    x: { ...elapsedScale(0, budgetMs, width / 100), clamp: true },
    marks: [
      Plot.barX([0], { x1: 0, x2: budgetMs, fill: colours.line, rx: 4 }),
      Plot.barX(bars, { x1: 'from', x2: 'to', fill: 'colour', fillOpacity: 'opacity', title: 'title', rx: 4 }),
    ],
  }));
}
