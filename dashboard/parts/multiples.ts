import { html, type Html } from '../html.js';

export interface Multiple {
  caption: string;
  chart: (width: number) => Html;
}

const gap = 16;

/** Small charts that share a `width`. Four make a square, rather than a row and an orphan. */
export function multiples(charts: readonly Multiple[], width: number, mostColumns: 2 | 3): Html {
  const columns = charts.length === 4 ? 2 : Math.min(mostColumns, charts.length);
  const figure = ({ caption, chart }: Multiple): Html =>
    html`<figure>
      <figcaption>${caption}</figcaption>
      ${chart(Math.floor((width + gap) / columns - gap))}
    </figure>`;
  return html`<div class="multiples columns-${columns}">${charts.map(figure)}</div>`;
}
