import { everyNth } from '../charts/scales.js';
import { shortenApart } from '../format.js';
import { html, type Html } from '../html.js';
import { pixel } from './axis.js';
import { brushAxis, type BrushAxis, type Span } from './brush.js';
import { rich, sortRows, type Row } from './rows.js';
import type { Selection } from './selection.js';
import { subjectReader } from './subjects.js';

/** What the server hands to the chart's script. The rest is in the page's table. */
export interface ParallelData {
  /** The parameters, the most important first. */
  parameters: string[];
  /** The metrics that have an axis until the reader chooses. */
  first: string[];
}

export interface ParallelChart {
  markup: Html;
  axes: BrushAxis[];
  /** How many of the trials that pass the filter are drawn. */
  count: number;
  keys: Record<string, string>;
}

const most = { parameters: 12, metrics: 6, lines: 250, behind: 150 };
const [height, top, bottom] = [290, 34, 254];
const leastGap = 84;
/** Below the axis, where trials pass that have no value for it. */
const nowhere = -0.12;
const tones: Partial<Record<string, string>> = { running: 'good', pruned: 'warn', failed: 'bad' };

export const placeAt = (y: number): number => (bottom - y) / (bottom - top);
const topOf = (place: number): number => pixel(bottom - (Number.isNaN(place) ? nowhere : place) * (bottom - top));

/** One line a trial, through each parameter to the metrics. Those that the filter leaves out lie faintly behind. */
export function parallelChart(selection: Selection, names: AxisNames, room: number): ParallelChart {
  const { columns, rows, matching, filter } = selection;
  const axes = axesOf(selection, names);
  const width = Math.max(room, leastGap * axes.length);
  const margin = Math.min(80, width / axes.length / 2);
  const gap = (width - 2 * margin) / Math.max(1, axes.length - 1);
  const leftOf = (index: number): number => pixel(margin + index * gap);
  const path = (row: Row): string =>
    axes
      .map((axis, index) => {
        const [x, y, before] = [leftOf(index), topOf(axis.place(row[axis.column])), axes[index - 1]];
        const middle = pixel(x - gap / 2);
        return before ? `C${middle},${topOf(before.place(row[before.column]))} ${middle},${y} ${x},${y}` : `M${x},${y}`;
      })
      .join('');

  const subjectOf = subjectReader(columns);
  const place = columns.findIndex(({ role }) => role === 'place');
  const places = rows.reduce((last, row) => Math.max(last, Number(row[place]) || 0), 0);
  const ranked = sortRows(matching, place, 1);
  const sample = [...ranked.slice(0, 20), ...everyNth(ranked.slice(20), most.lines - 20)].map((row) => {
    const line = { row, ...subjectOf(row) };
    const leads = (line.place ?? Infinity) <= Math.ceil(places / 10);
    return {
      ...line,
      meaning: leads ? 'best tenth' : line.state,
      tone: leads ? 'accent' : (tones[line.state] ?? 'quiet'),
    };
  });
  const chosen = new Set(matching);
  const behind = everyNth(
    rows.filter((row) => !chosen.has(row)),
    most.behind,
  );
  const drawLine = ({ row, key, state, href, tone }: (typeof sample)[number]): Html => {
    const value = rich(row[axes.find(({ name }) => names.metrics.includes(name))?.column ?? -1]).text;
    const title = html`<title>${key}${value && `: ${value}`}${state !== 'completed' && `, ${state}`}</title>`;
    return html`<a class="curve ${tone} ${tone === 'accent' && 'lead'}" ${href && html`href="${href}"`} tabindex="-1">
      <path class="line" d="${path(row)}">${title}</path>
    </a>`;
  };

  const short = shortenApart(
    axes.map(({ name }) => name),
    Math.floor((2 * margin) / 6.5),
  );
  const drawAxis = (axis: BrushAxis, index: number): Html => {
    const terms = filter.terms.filter(({ comparison }) => comparison?.column === axis.column);
    const isPartial = [...behind, ...sample.map(({ row }) => row)].some((row) =>
      Number.isNaN(axis.place(row[axis.column])),
    );
    const ticks = [...axis.ticks, ...(isPartial ? [{ at: nowhere, text: 'none' }] : [])];
    const title = html`<title>${axis.name}</title>`;
    return html`<g class="axis" transform="translate(${leftOf(index)})">
      <path class="rule" d="M0,${top}V${bottom}" />
      <g class="brushes">${axis.spansOf(terms).map(brushMarkup)}</g>
      <text class="name" y="14" text-anchor="middle">${short(axis.name)}${title}</text>
      ${ticks.map(({ at, text }) => html`<text x="10" y="${topOf(at)}" dy="0.32em">${text}</text>`)}
      <rect class="handle" data-axis="${axis.name}" x="-16" y="${top - 12}" width="32" height="${bottom - top + 24}" />
    </g>`;
  };
  const label = "Parallel coordinates: each trial's values and metrics";
  return {
    axes,
    count: sample.length,
    keys: Object.fromEntries(sample.map(({ meaning, tone }) => [meaning, tone])),
    markup: html`<svg role="img" aria-label="${label}" class="chart parallel" width="${width}" height="${height}">
      <path class="behind" d="${behind.map(path).join('')}" />
      ${sample.toReversed().map(drawLine)} ${axes.map(drawAxis)}
    </svg>`,
  };
}

export function brushMarkup([from, to]: Span): Html {
  const [y, end] = [topOf(Math.min(1.04, to)), topOf(Math.max(-0.04, from))];
  return html`<rect class="brush" x="-7" y="${y}" width="14" height="${Math.max(0, pixel(end - y))}" rx="4" />`;
}

interface AxisNames {
  parameters: readonly string[];
  metrics: readonly string[];
}

/** A parameter whose column is hidden has no axis either. */
function axesOf({ columns, rows }: Selection, { parameters, metrics }: AxisNames): BrushAxis[] {
  const shown = parameters.filter((name) => columns.some((column) => column.name === name && !column.isHidden));
  const wanted = { parameter: shown.slice(0, most.parameters), metric: metrics.slice(0, most.metrics) };
  return (['parameter', 'metric'] as const).flatMap((role) =>
    columns.flatMap((column, index) =>
      column.role === role && wanted[role].includes(column.name) ? brushAxis(column, index, rows) : [],
    ),
  );
}
