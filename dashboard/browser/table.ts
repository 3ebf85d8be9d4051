import type { Column, RichCell, TableData } from '../parts/table-data.js';
import { parseFilter, rich, sortRows } from './rows.js';

const fewestToFilter = 4;

/** Sorts, filters and pages its rows, and keeps the reader's choices when the rows change. */
class SortableTable extends HTMLElement {
  private data: TableData = { columns: [], rows: [], pageSize: 1 };
  private order?: { column: string; sign: 1 | -1 };
  private page = 0;

  connectedCallback(): void {
    const source = this.find('script');
    const load = (): void => {
      this.data = JSON.parse(source.textContent) as TableData;
      this.draw();
    };
    new MutationObserver(load).observe(source, { subtree: true, characterData: true });
    this.addEventListener('input', () => this.draw(0));
    this.addEventListener('click', ({ target }) => {
      const { turn, column } = (target as HTMLElement).dataset;
      if (turn !== undefined) this.draw(this.page + Number(turn));
      if (column === undefined) return;
      this.order = { column, sign: this.order?.column === column && this.order.sign === 1 ? -1 : 1 };
      this.draw(0);
    });
    load();
  }

  private draw(page = this.page): void {
    const { columns, pageSize } = this.data;
    const filter = parseFilter(this.find<HTMLInputElement>('input').value, columns);
    const chosen = this.data.rows.filter((row) => filter.holds(row));
    const sortedBy = columns.findIndex(({ name }) => name === this.order?.column);
    const rows = this.order && sortedBy >= 0 ? sortRows(chosen, sortedBy, this.order.sign) : chosen;
    const lastPage = Math.max(0, Math.ceil(rows.length / pageSize) - 1);
    this.page = Math.max(0, Math.min(page, lastPage));
    const first = this.page * pageSize;
    const shown = rows.slice(first, first + pageSize);

    const focused = this.stops().findIndex((stop) => stop === document.activeElement);
    this.find('thead').replaceChildren(make('tr', {}, ...columns.map((column) => this.heading(column))));
    this.find('tbody').replaceChildren(
      ...shown.map((row) => make('tr', {}, ...row.map((cell, index) => drawCell(rich(cell), columns[index])))),
    );
    this.stops()[focused]?.focus({ preventScroll: true });

    const range = `${first + 1}–${first + shown.length} of ${rows.length.toLocaleString('en-US')}`;
    const none = filter.unknownColumn ? `No column is named ${filter.unknownColumn}` : 'Nothing matches';
    this.find('output').textContent = rows.length === 0 ? none : range;
    this.find('.toolbar').hidden = this.data.rows.length < fewestToFilter && rows.length === this.data.rows.length;
    for (const turn of this.querySelectorAll<HTMLElement>('[data-turn]')) turn.hidden = lastPage === 0;
    this.find('[data-turn="-1"]').ariaDisabled = String(this.page === 0);
    this.find('[data-turn="1"]').ariaDisabled = String(this.page === lastPage);
  }

  private heading({ name, isNumeric }: Column): HTMLElement {
    const sort = this.order?.column !== name ? 'none' : this.order.sign === 1 ? 'ascending' : 'descending';
    const button = make('button', { type: 'button', 'data-column': name }, name);
    return make('th', { scope: 'col', class: isNumeric ? 'numeric' : '', 'aria-sort': sort }, button);
  }

  /** Where the keyboard stops in the table. */
  private stops(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>('table :is(a, button)')];
  }

  private find<T extends HTMLElement>(selector: string): T {
    return this.querySelector(selector) as T;
  }
}

function drawCell({ text, href, isState }: RichCell, column?: Column): HTMLElement {
  const linked = href === undefined ? text : make('a', { href }, text);
  const content = isState ? make('span', { class: 'badge', 'data-state': text }, text) : linked;
  return make('td', { class: column?.isNumeric ? 'numeric' : '', ...(text.length > 40 && { title: text }) }, content);
}

function make(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

customElements.define('sortable-table', SortableTable);
