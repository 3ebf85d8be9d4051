import { trialNumber } from '../../domain/jobs/keys.js';
import { html, type Html } from '../html.js';
import { meanOf, pointsOf, smoothed, type Curve, type Curves, type Point } from './curve.js';
import { curvesChart, type CurvesChart, type Line } from './curves-chart.js';
import type { View } from './selection.js';
import type { Subject } from './subjects.js';

/** What the server hands to the script of a panel of curves. */
export interface CurvesData {
  /** Every metric that can be chosen. */
  names: string[];
  /** Those that are shown until the reader chooses. */
  first: string[];
  /** Without this, the page's table says whose curves to draw. */
  subject?: Subject;
  /** A live page asks here for the curves that it needs, and a report holds them. */
  source: string | Curves;
}

export interface CurvesFigure extends CurvesChart {
  metric: string;
}

const tones: Partial<Record<string, string>> = { running: 'good', pruned: 'warn', failed: 'bad' };
const [hues, gap, leastWidth] = [8, 24, 380];

export function chosenMetrics({ first }: Pick<CurvesData, 'first'>, view: View): string[] {
  return view.get('metric') === null ? first : view.getAll('metric').filter((name) => name !== '');
}

/** A chart for each metric that any of the subjects has reported, sharing a `width`, and what their colours mean. */
export function curvesFigures(
  groups: readonly Subject[][],
  { curves, metrics, width }: { curves: Curves; metrics: readonly string[]; width: number },
  view: View,
): { figures: CurvesFigure[]; columns: number; keys: Record<string, string> } {
  const weight = Math.min(0.99, Math.max(0, Number(view.get('smoothing')) || 0));
  const looks = looksOf(groups, view.getAll('trial'));
  const reported = metrics.filter((metric) => groups.flat().some(({ key }) => curves[key]?.[metric]?.steps));
  const columns = Math.max(1, Math.min(reported.length === 4 ? 2 : 3, reported.length, Math.floor(width / leastWidth)));

  const figures = reported.map((metric) => {
    const curvesOf = (group: readonly Subject[]): Curve[] => group.flatMap(({ key }) => curves[key]?.[metric] ?? []);
    const lines = looks.flatMap(({ group, ...look }): Line[] => {
      const repeats = curvesOf(group).map(pointsOf);
      if (repeats.length === 0) return [];
      const points = meanOf(repeats.map((points): Point[] => smoothed(points, weight)));
      const raw = weight > 0 && look.isBold && repeats.length === 1 ? repeats[0] : undefined;
      return [{ ...look, label: look.label + (repeats.length > 1 ? ` (mean of ${repeats.length})` : ''), points, raw }];
    });
    const unit = curvesOf(groups.flat()).some(({ isByReport }) => isByReport) ? 'report' : 'step';
    const each = Math.floor((width + gap) / columns - gap);
    return { metric, ...curvesChart(lines, { metric, unit, width: each, x: view.get('x'), y: view.get('y') }) };
  });
  const hasBroken = groups.flat().some(({ key }) => reported.some((name) => curves[key]?.[name]?.values.some(isText)));
  const keys = Object.fromEntries(looks.flatMap(({ meaning, tone }) => (meaning ? [[meaning, tone]] : [])));
  return { figures, columns, keys: { ...keys, ...(hasBroken && { 'NaN or infinite': 'bad triangle' }) } };
}

export function figuresMarkup(figures: readonly CurvesFigure[], columns: number): Html {
  const figure = ({ metric, caption, markup }: CurvesFigure): Html =>
    html`<figure>
      <figcaption><b>${metric}</b> <span class="quiet">${caption}</span></figcaption>
      ${markup}
    </figure>`;
  return html`<div class="curves across-${columns}">${figures.map(figure)}</div>`;
}

interface Look extends Omit<Line, 'points'> {
  group: Subject[];
  /** What its colour stands for. */
  meaning?: string;
}

/** Ticked trials each have a hue of their own. Others are coloured by their state, but for the best. */
function looksOf(groups: readonly Subject[][], ticked: readonly string[]): Look[] {
  const looks = groups.map((unordered): Look => {
    const group = unordered.toSorted((a, b) => trialNumber(a.key) - trialNumber(b.key));
    const first = group[0] as Subject;
    const { key, href } = first;
    const { state } = group.find(({ state }) => state !== 'completed') ?? first;
    const look = { group, label: key, state, href, isBold: true };
    if (ticked.includes(key)) return { ...look, tone: `hue-${ticked.indexOf(key) % hues}`, meaning: key };
    if (group.some(({ place }) => place === 1)) return { ...look, tone: 'accent', meaning: 'best' };
    if (groups.length === 1) return { ...look, tone: 'accent' };
    return { ...look, isBold: false, tone: tones[state] ?? 'quiet', meaning: state };
  });
  return looks.sort((a, b) => (a.meaning ?? '').localeCompare(b.meaning ?? ''));
}

function isText(value: unknown): boolean {
  return typeof value === 'string';
}
