import type { Html } from '../html.js';
import { patchChildren } from './patch.js';
import { AddressView } from './view.js';

const widgets = new Set<Widget<unknown>>();
const shown = new WeakMap<Element, string>();
let isDue = false;

/** Draws the data that the server puts in it, as the address says, and again whenever either changes. */
export abstract class Widget<Data> extends HTMLElement {
  private parsed?: Data;

  constructor() {
    super();
    new MutationObserver(() => {
      this.parsed = undefined;
      redraw();
    }).observe(this.find('script'), { subtree: true, characterData: true });
    this.addEventListener('input', ({ target }) => this.choose(target as HTMLInputElement));
  }

  get data(): Data {
    return (this.parsed ??= JSON.parse(this.find('script').textContent) as Data);
  }

  get view(): AddressView {
    const steps = [this.closest('.page')?.id, this.dataset.name];
    return new AddressView(steps.map((step) => (step ? `${step}.` : '')).join(''));
  }

  connectedCallback(): void {
    widgets.add(this);
    redraw();
  }

  disconnectedCallback(): void {
    widgets.delete(this);
  }

  abstract draw(): void;

  /** Brings each field to the view, whatever the browser has restored in it. */
  fillFields(): void {
    for (const field of this.querySelectorAll<HTMLInputElement>('[data-unset]')) {
      const value = this.view.get(field.name) ?? field.dataset.unset ?? '';
      if (field.value !== value) field.value = value;
    }
  }

  /** A field's name is that of its choice, and `data-unset` is the value that needs no place in the address. */
  protected choose({ name, value, dataset }: HTMLInputElement): void {
    this.view.set({ [name]: value === dataset.unset ? [] : [value] });
  }

  protected show(selector: string, { markup }: Html): void {
    const target = this.find(selector);
    if (shown.get(target) === markup) return;
    shown.set(target, markup);
    patchChildren(target, Object.assign(document.createElement('div'), { innerHTML: markup }));
  }

  protected find<T extends HTMLElement>(selector: string): T {
    return this.querySelector(selector) as T;
  }
}

/** Widgets draw from each other's data, so all that are in view are drawn together. */
export function redraw(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const widget of [...widgets].filter(({ offsetParent }) => offsetParent !== null)) {
      widget.fillFields();
      widget.draw();
    }
  });
}

document.addEventListener('viewed', redraw);
for (const type of ['resize', 'hashchange', 'pageshow']) addEventListener(type, redraw);

document.addEventListener('pointerdown', ({ target }) => {
  for (const menu of document.querySelectorAll('details.menu[open]'))
    if (!menu.contains(target as Node)) menu.removeAttribute('open');
});
document.addEventListener('keydown', ({ key, target }) => {
  if (key === 'Escape') (target as Element).closest('details.menu')?.removeAttribute('open');
});
