import { liveAssets, reportAssets } from './assets.js';
import { html, Html, type Content } from './html.js';

export interface Page {
  title: string;
  /** The way from the list of runs to this page. */
  trail?: Content[];
  body: Content;
}

/** `homeUrl` is absent on a page that is sent to someone without the token. */
export type Frame = { type: 'live'; homeUrl?: string } | { type: 'report'; note: string };

const logo =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">' +
  '<rect width="24" height="24" rx="6" fill="#3b63e0"/>' +
  '<path d="M5 17h4.5v-5h5V7H19" fill="none" stroke="#fff" stroke-width="2.4" stroke-linejoin="round"/></svg>';

export function renderDocument({ title, trail = [], body }: Page, frame: Frame): string {
  const { elements, policy } = frame.type === 'live' ? liveAssets : reportAssets;
  const homeUrl = frame.type === 'live' ? frame.homeUrl : undefined;
  const brand = html`${new Html(logo)}Longhaul`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Longhaul</title>
        <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(logo)}" />
        ${elements}
      </head>
      <body>
        <header class="bar">
          <nav aria-label="Breadcrumbs">
            ${homeUrl ? html`<a class="brand" href="${homeUrl}">${brand}</a>` : html`<b class="brand">${brand}</b>`}
            ${trail.map((step) => html`<span class="step">${step}</span>`)}
          </nav>
          ${frame.type === 'report' && html`<span class="quiet">${frame.note}</span>`}
          ${homeUrl && html`<span id="connection" role="status">Live</span>`}
          <button id="theme" type="button" hidden>Theme</button>
        </header>
        <p id="refusal" class="notice bad" role="alert" hidden><span></span> <button type="button">Dismiss</button></p>
        <main>${body}</main>
      </body>
    </html>`.markup;
}
