import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { html, Html } from '../html.js';

/** Colours are the style sheet's, so that one drawing serves the light theme and the dark. */
export const colours = {
  accent: 'var(--accent)',
  good: 'var(--good)',
  warn: 'var(--warn)',
  bad: 'var(--bad)',
  other: 'var(--other)',
  quiet: 'var(--quiet)',
  text: 'var(--text)',
  line: 'var(--line)',
  surface: 'var(--surface)',
};

/** A colour of marks, which is also the class that gives it to a legend's key. */
export type Tone = 'accent' | 'good' | 'warn' | 'bad' | 'other' | 'quiet';

/** What a chart's marks stand for, and how each looks. */
export type Legend = Record<string, `${Tone}${'' | ' faint'}` | 'diamond'>;

/** The widths of panels on a laptop, by the twelfths that they span. A chart scales to those near it. */
export const widths = { 4: 368, 6: 576, 8: 783, 12: 1198 };

/** The little of the DOM that is used here, as the server is compiled without its types. */
interface SvgElement {
  outerHTML: string;
  setAttribute(name: string, value: string): void;
  querySelectorAll(selector: string): (SvgElement & { remove(): void })[];
}

const { document } = parseHTML('<html></html>') as unknown as { document: object };

/** Narrower drawings of a chart. The style sheet shows the one that fits, so that its labels keep their size. */
const narrower = { narrow: 326, medium: 640 };

/** Draws a chart as SVG. `description` is for those who cannot see it. */
export function draw(description: string, width: number, optionsAt: (width: number) => Plot.PlotOptions): Html {
  const sizes = [...Object.entries(narrower).filter(([, less]) => less < 0.8 * width), ['wide', width] as const];
  const drawings = sizes.map(
    ([size, width]) => html`<div class="${size}">${drawOne(description, { width, ...optionsAt(width) })}</div>`,
  );
  return html`<div class="sizes">${drawings}</div>`;
}

function drawOne(description: string, options: Plot.PlotOptions): Html {
  const svg = Plot.plot({
    document,
    className: 'chart',
    color: { type: 'identity' },
    opacity: { type: 'identity' },
    marginLeft: 52,
    marginTop: 6,
    marginBottom: 24,
    ...options,
  }) as unknown as SvgElement;
  // A page's policy allows no style but its own.
  for (const style of svg.querySelectorAll('style')) style.remove();
  // Tables have the same links, so the keyboard need not stop at every dot.
  for (const anchor of svg.querySelectorAll('a')) anchor.setAttribute('tabindex', '-1');
  // A description may hold a user's text, and linkedom escapes only quotes in an attribute.
  const label = html`${description}`.markup;
  return new Html(`<svg role="img" aria-label="${label}"${svg.outerHTML.slice('<svg'.length)}`);
}
