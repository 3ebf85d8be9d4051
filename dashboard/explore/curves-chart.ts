import { extent, spansDecades } from '../charts/scales.js';
import { formatNumber } from '../format.js';
import { html, type Content, type Html } from '../html.js';
import { numberAxis, pixel } from './axis.js';
import type { Point } from './curve.js';

export interface Line {
  label: string;
  state: string;
  href?: string;
  /** The class that colours it. */
  tone: string;
  isBold: boolean;
  points: Point[];
  /** What `points` were before smoothing, to show behind them. */
  raw?: Point[];
}

export interface CurvesOptions {
  metric: string;
  /** What the steps are: `step` or `report`. */
  unit: string;
  width: number;
  /** `log` or `linear`. */
  x: string | null;
  /** If it is neither, it is `log` where a few diverged trials would flatten the rest. */
  y: string | null;
}

export interface CurvesChart {
  markup: Html;
  caption: string;
  /** Where the point nearest to a pixel is, and what it says. */
  nearest(left: number, top: number): { left: number; top: number; text: string } | undefined;
}

const height = 250;
/** What is not finite has no place on the axis, and is marked in a lane above it. */
const [lane, top, bottom] = [8, 22, height - 30];

/** A pruned trial ends in a cross. Bold lines are drawn last. */
export function curvesChart(lines: readonly Line[], options: CurvesOptions): CurvesChart {
  const { metric, unit, width } = options;
  const all = lines.flatMap(({ points, raw = [] }) => [...points, ...raw]);
  const [steps, values] = [all.map(({ x }) => x), all.flatMap(({ y, band }) => band ?? y).filter(Number.isFinite)];
  const isLog = options.y === 'log' || (options.y !== 'linear' && spansDecades(values));
  const [first, last] = extent(steps);
  const stepTicks = Math.min(width / 80, steps.every(Number.isInteger) ? last - first : Infinity);
  const across = numberAxis(steps, options.x === 'log' ? 'log' : 'linear', stepTicks);
  const up = numberAxis(values, isLog ? 'log' : 'linear', 5);
  const [left, right] = [14 + 7 * Math.max(3, ...up.ticks.map(({ text }) => text.length)), width - 16];
  const leftAt = (place: number): number => pixel(left + place * (right - left));
  const topAt = (place: number): number => pixel(bottom - place * (bottom - top));
  const locate = ({ x, y }: Point): Spot => [leftAt(across.place(x)), Number.isFinite(y) ? topAt(up.place(y)) : lane];

  const isCut = all.some((point) => locate(point).some(Number.isNaN));
  const label = html`aria-label="${metric} by ${unit}"`;
  return {
    caption: `by ${unit}${isLog ? ', log scale' : ''}${isCut ? '; what is 0 or less is left out' : ''}`,
    markup: html`<svg role="img" ${label} class="chart" viewBox="0 0 ${width} ${height}">
      ${up.ticks.map(
        ({ at, text }) =>
          html`<path class="grid" d="M${left},${topAt(at)}H${right}" />
            <text x="${left - 8}" y="${topAt(at)}" dy="0.32em" text-anchor="end">${text}</text>`,
      )}
      ${across.ticks.map(({ at, text }) => html`<text x="${leftAt(at)}" y="${height - 8}" text-anchor="middle">${text}</text>`)}
      ${lines.toSorted((a, b) => Number(a.isBold) - Number(b.isBold)).map((line) => drawLine(line, locate, unit))}
      <circle class="pointer" r="0" />
    </svg>`,
    nearest(left, top) {
      let found: { distance: number; spot: Spot; line: Line; point: Point } | undefined;
      for (const line of lines) {
        for (const point of line.points) {
          const spot = locate(point);
          const distance = Math.hypot(spot[0] - left, spot[1] - top);
          if (distance < (found?.distance ?? Infinity)) found = { distance, spot, line, point };
        }
      }
      return found && { left: found.spot[0], top: found.spot[1], text: describe(found.line, found.point, unit) };
    },
  };
}

type Spot = [left: number, top: number];
type Locate = (point: Point) => Spot;

function describe({ label }: Line, { x, y }: Point, unit: string): string {
  return `${label}: ${formatNumber(y)} at ${unit} ${formatNumber(x)}`;
}

function drawLine(line: Line, locate: Locate, unit: string): Html {
  const { label, state, href, tone, isBold, points, raw } = line;
  const placed = points.filter((point) => !locate(point).some(Number.isNaN));
  const path = (points: readonly Point[]): string => `M${points.map((point) => locate(point).join()).join('L')}`;
  const [sound, broken] = stretchesOf(placed);
  const title = html`<title>${label}, ${state}</title>`;

  const band = (points: Point[]): Content => {
    const edge = (side: 0 | 1): Point[] => points.flatMap(({ x, band }) => (band ? { x, y: band[side] } : []));
    const outline = [...edge(1), ...edge(0).reverse()].filter((point) => !locate(point).some(Number.isNaN));
    return outline.length > 0 && html`<path class="band" d="${path(outline)}Z" />`;
  };
  const flag = (stretch: Point[]): Html => {
    const start = stretch[0] as Point;
    const before = placed[placed.indexOf(start) - 1];
    const tip = html`<title>${describe(line, start, unit)}</title>`;
    return html`<path class="gap" d="${path([...(before ? [before] : []), start, ...stretch.slice(-1)])}" />
      <path class="not-finite" d="${path([start])}m0,-5l5,9h-10z">${tip}</path>`;
  };
  const end = sound.at(-1)?.at(-1);
  const ending =
    state === 'pruned'
      ? end && html`<path class="pruned" d="${path([end])}m-3.5,-3.5l7,7m0,-7l-7,7">${title}</path>`
      : end && html`<path class="end" d="${path([end])}h0" />`;
  const behind = raw && stretchesOf(raw.filter((point) => !locate(point).some(Number.isNaN)))[0];
  // Tables have the same links, so the keyboard need not stop at every line.
  return html`<a class="curve ${tone} ${isBold && 'bold'}" ${href && html`href="${href}"`} tabindex="-1">
    ${sound.map(band)} ${behind && html`<path class="raw" d="${behind.map(path).join('')}" />`}
    <path class="line" d="${sound.map((points) => `${path(points)}h0`).join('')}">${title}</path>
    ${ending} ${broken.map(flag)}
  </a>`;
}

/** The unbroken runs of points that are finite, and of those that are not. */
function stretchesOf(points: readonly Point[]): [sound: Point[][], broken: Point[][]] {
  const [sound, broken]: [Point[][], Point[][]] = [[], []];
  let previous: Point[][] | undefined;
  for (const point of points) {
    const stretches = Number.isFinite(point.y) ? sound : broken;
    if (stretches !== previous) stretches.push([]);
    (previous = stretches).at(-1)?.push(point);
  }
  return [sound, broken];
}
