import * as Plot from '@observablehq/plot';
import type { Verdict } from '../../domain/ratings/gate.js';
import type { Rating } from '../../domain/ratings/table.js';
import { gamesIn, type Outcomes, type Tally } from '../../domain/ratings/tally.js';
import { colours, draw, widths } from '../charts/plot.js';
import { levelScale, numberScale, plainAxis } from '../charts/scales.js';
import { formatNumber, shortenApart } from '../format.js';
import type { Html } from '../html.js';

/** In standard errors, for 95%. */
export const errorBand = 1.96;

export function formatOutcomes({ wins, draws, losses }: Outcomes): string {
  return `+${wins} =${draws} −${losses}`;
}

/** `players` are in the order of their models. */
export function eloChart(players: readonly Rating[], champion: string | undefined): Html {
  const rows = players.map(({ name, elo, se }) => ({
    name,
    elo,
    low: elo - errorBand * se,
    high: elo + errorBand * se,
    colour: name === champion ? colours.good : colours.accent,
    title: `${name}: ${Math.round(elo)} ± ${Math.round(errorBand * se)}`,
  }));
  const [names, bounds] = [rows.map(({ name }) => name), rows.flatMap(({ low, high }) => [low, high])];
  return draw('Elo by model, with a band of 95%', widths[12], (width) => ({
    height: 280,
    x: levelScale(names, width),
    y: { ...numberScale('linear', bounds, 6), grid: true, inset: 8 },
    marks: [
      Plot.areaY(rows, { x: 'name', y1: 'low', y2: 'high', fill: colours.accent, fillOpacity: 0.14 }),
      Plot.line(rows, { x: 'name', y: 'elo', stroke: colours.accent, strokeWidth: 2 }),
      Plot.dot(rows, { x: 'name', y: 'elo', r: rows.length > 100 ? 2 : 4.5, fill: 'colour', title: 'title' }),
    ],
  }));
}

/** Each cell is the score of its row's model against its column's, over both sides. */
export function headToHeadChart(names: readonly string[], tally: Tally): Html {
  const cells = names.flatMap((row) =>
    names.flatMap((column) => {
      const outcomes = tally.between(row, column);
      if (gamesIn(outcomes) === 0) return [];
      // Rounded away from 50, so that a cell and its mirror add up to 100. Only a clean sweep reads 100.
      const lead = (50 * (outcomes.wins - outcomes.losses)) / gamesIn(outcomes);
      const text = String(50 + Math.sign(lead) * (Math.abs(lead) < 50 ? Math.min(49, Math.round(Math.abs(lead))) : 50));
      const title = `${row} against ${column}: ${formatOutcomes(outcomes)}`;
      const [colour, strength] = [lead < 0 ? colours.bad : colours.accent, 0.08 + Math.abs(lead) / 100];
      return [{ row, column, colour, strength, text, title }];
    }),
  );
  const axis = { ...plainAxis, type: 'band', domain: names, tickFormat: shortenApart(names, 14) } as const;
  const cell = { x: 'column', y: 'row', title: 'title' };
  return draw('Head-to-head scores, in percent', widths[6], (width) => ({
    height: 76 + Math.min(36, (width - 156) / names.length + 4) * names.length,
    marginLeft: 108,
    marginRight: 0,
    marginTop: 0,
    marginBottom: 76,
    x: { ...axis, tickRotate: -50 },
    y: axis,
    marks: [
      Plot.cell(
        names.flatMap((row) => names.map((column) => ({ row, column }))),
        { x: 'column', y: 'row', fill: colours.line, fillOpacity: 0.25, rx: 4 },
      ),
      Plot.cell(cells, { ...cell, fill: 'colour', fillOpacity: 'strength', rx: 4 }),
      Plot.text((width - 108) / names.length < 20 ? [] : cells, { ...cell, text: 'text', fill: colours.text }),
    ],
  }));
}

/** The evidence so far, between the bound that rejects the challenger and the one that crowns it. */
export function gateChart({ logLikelihoodRatio: evidence, lower, upper }: Verdict): Html {
  const names = new Map([
    [lower, 'reject'],
    [upper, 'crown'],
  ]);
  return draw(`The evidence is ${formatNumber(evidence, 3)}`, widths[12], () => ({
    height: 46,
    marginTop: 0,
    marginLeft: 44,
    marginRight: 44,
    x: {
      ...plainAxis,
      domain: [lower, upper],
      clamp: true,
      ticks: [lower, 0, upper],
      tickFormat: (bound: number) => (names.has(bound) ? `${names.get(bound)} at ${formatNumber(bound, 3)}` : 'even'),
    },
    marks: [
      Plot.barX([0], { x1: lower, x2: upper, fill: colours.line, rx: 4 }),
      Plot.barX([0], { x1: 0, x2: evidence, fill: evidence < 0 ? colours.bad : colours.good }),
      Plot.ruleX([0], { stroke: colours.text }),
    ],
  }));
}
