import { html, type Content, type Html } from '../html.js';

export interface PanelOptions {
  /** Says what the panel shows, or what it leaves out. */
  note?: Content;
  /** In twelfths of the page. Default: 12. */
  span?: 4 | 6 | 8 | 12;
  /** It has the run's main table, which links from other pages lead to. */
  isMain?: boolean;
}

export function panel(title: string, content: Content, { note, span = 12, isMain }: PanelOptions = {}): Html {
  return html`<section class="panel span-${span}" aria-label="${title}" ${isMain && html`id="table"`}>
    <header>
      <h2>${title}</h2>
      <p class="quiet">${note}</p>
    </header>
    ${content}
  </section>`;
}

export function empty(message: Content): Html {
  return html`<p class="empty"><span>${message}</span></p>`;
}

export function badge(state: string): Html {
  return html`<span class="badge" data-state="${state}">${state}</span>`;
}

export function link(text: Content, href: string | undefined): Html {
  return href === undefined ? html`${text}` : html`<a href="${href}">${text}</a>`;
}

export function notice(tone: 'accent' | 'warn' | 'bad', content: Content): Html {
  return html`<div class="notice ${tone}">${content}</div>`;
}

export interface Figure {
  label: string;
  value: Content;
  detail?: Content;
}

/** The few numbers that head a page. */
export function figures(list: readonly Figure[]): Html {
  const tile = ({ label, value, detail }: Figure): Html =>
    html`<div>
      <dt>${label}</dt>
      <dd class="value">${value}</dd>
      <dd class="quiet">${detail}</dd>
    </div>`;
  return html`<dl class="figures">${list.map(tile)}</dl>`;
}

export function facts(pairs: readonly (readonly [name: string, value: Content])[], ifNone: string): Html {
  if (pairs.length === 0) return empty(ifNone);
  const row = ([name, value]: (typeof pairs)[number]): Html =>
    html`<div>
      <dt>${name}</dt>
      <dd>${value}</dd>
    </div>`;
  return html`<dl class="facts">${pairs.map(row)}</dl>`;
}

/** A button that opens a list of names to tick, which a script fills in. */
export function menu(label: string): Html {
  return html`<details class="menu">
    <summary class="button">${label}</summary>
    <div class="choices" role="group" aria-label="${label}"></div>
  </details>`;
}

/** `keys` gives the classes of each label's mark. */
export function legend(keys: Record<string, string>): Html {
  const spans = Object.entries(keys).map(([label, look]) => html`<span class="${look}">${label}</span>`);
  return html`<span class="legend">${spans}</span>`;
}

export function progressBar(share: number, label = 'Progress'): Html {
  return html`<progress aria-label="${label}" value="${Math.min(1, Math.max(0, share)).toFixed(3)}"></progress>`;
}

export interface Meter {
  name: string;
  share: number;
  text: string;
}

/** A bar under each name, with its `text` beside it. */
export function meters(list: readonly Meter[]): Html {
  const meter = ({ name, share, text }: Meter): Html =>
    html`<div>
      <dt>${name}</dt>
      <dd>${text}</dd>
      <dd>${progressBar(share, name)}</dd>
    </div>`;
  return html`<dl class="meters">${list.map(meter)}</dl>`;
}

export interface Heading {
  title: string;
  state: string;
  detail: Content;
  controls?: Content;
  notices: Content;
}

export function heading({ title, state, detail, controls, notices }: Heading): Html {
  return html`<header class="heading">
      <h1>${title}</h1>
      ${badge(state)} ${controls}
      <p class="quiet">${detail}</p>
    </header>
    <div class="notices">${notices}</div>`;
}
