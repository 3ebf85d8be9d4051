import type { Cell, Column, RichCell, TableData } from '../parts/table-data.js';

const comparisons: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '=': (order) => order === 0,
  '!=': (order) => order !== 0,
  '>=': (order) => order >= 0,
  '>': (order) => order > 0,
};
const fewestToFilter = 4;
const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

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
    const [rows, { columns, pageSize }] = [this.chosenRows(), this.data];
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
    this.find('output').textContent = rows.length === 0 ? 'Nothing matches' : range;
    this.find('.toolbar').hidden = this.data.rows.length < fewestToFilter && rows.length === this.data.rows.length;
    for (const turn of this.querySelectorAll<HTMLElement>('[data-turn]')) turn.hidden = lastPage === 0;
    this.find('[data-turn="-1"]').ariaDisabled = String(this.page === 0);
    this.find('[data-turn="1"]').ariaDisabled = String(this.page === lastPage);
  }

  private chosenRows(): Cell[][] {
    const { columns, rows } = this.data;
    const filter = this.find<HTMLInputElement>('input').value.replace(/\s*([<>!]?=|[<>])\s*/g, '$1');
    const tests = (filter.match(/\S+/g) ?? []).map((term) => testFor(term.toLowerCase(), columns));
    const chosen = rows.filter((row) => tests.every((test) => test(row)));
    const index = columns.findIndex(({ name }) => name === this.order?.column);
    if (this.order === undefined || index < 0) return chosen;
    const { sign } = this.order;
    const keyed = chosen.map((row) => ({ row, key: keyOf(row[index]) }));
    keyed.sort((a, b) => Number(isBlank(a.key)) - Number(isBlank(b.key)) || sign * compare(a.key, b.key));
    return keyed.map(({ row }) => row);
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

/** A term is a comparison with a column, such as `lr<0.01`, or text to find anywhere in the row. */
function testFor(term: string, columns: Column[]): (row: Cell[]) => boolean {
  const [, name, operator = '', wanted] = /^(.+?)([<>!]?=|[<>])(.+)$/.exec(term) ?? [];
  const [index, holds] = [columns.findIndex((column) => column.name.toLowerCase() === name), comparisons[operator]];
  if (index < 0 || !holds) return (row) => row.some((cell) => rich(cell).text.toLowerCase().includes(term));
  return (row) => {
    const [key, bound] = [keyOf(row[index]), keyOf(wanted)];
    return typeof key === typeof bound && key !== '' ? holds(compare(key, bound)) : operator === '!=';
  };
}

function keyOf(cell: Cell = ''): number | string {
  const { text, key = text === '' ? NaN : Number(text) } = rich(cell);
  return Number.isNaN(key) ? text : key;
}

function isBlank(key: number | string): boolean {
  return key === '' || key === 'NaN';
}

function compare(a: number | string, b: number | string): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
}

function rich(cell: Cell): RichCell {
  return typeof cell === 'string' ? { text: cell } : cell;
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
