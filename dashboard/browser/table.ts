import type { TableData } from '../explore/rows.js';
import { select, type Selection } from '../explore/selection.js';
import { choices, pageSize, tableMarkup } from '../explore/table.js';
import { formatCount } from '../format.js';
import { toggled } from './view.js';
import { Widget } from './widget.js';

const fewestToFilter = 4;

/** Sorts, filters and pages its rows, and shows the columns that the reader chooses. */
class SortableTable extends Widget<TableData> {
  private last?: { data: TableData; choices: string; selection: Selection };
  private page = 0;

  constructor() {
    super();
    this.addEventListener('click', ({ target }) => {
      const { dataset, ariaDisabled } = target as HTMLElement;
      if (dataset.turn && ariaDisabled !== 'true')
        this.view.set({ page: [String(this.page + 1 + Number(dataset.turn))] });
      if (dataset.column === undefined) return;
      const { column, sign } = this.selection.order ?? {};
      const order = column?.name === dataset.column && sign === 1 ? ['descending'] : [];
      this.view.set({ sort: [dataset.column], order, page: [] });
    });
  }

  get selection(): Selection {
    const { data, view } = this;
    const choices = JSON.stringify(['filter', 'sort', 'order', 'show', 'hide'].map((name) => view.getAll(name)));
    if (this.last?.data !== data || this.last.choices !== choices)
      this.last = { data, choices, selection: select(data, view) };
    return this.last.selection;
  }

  draw(): void {
    const { selection, view } = this;
    const { columns, rows, matching, filter, withheld = [] } = selection;
    const lastPage = Math.max(0, Math.ceil(matching.length / pageSize) - 1);
    this.page = Math.max(0, Math.min(lastPage, Math.floor(Number(view.get('page'))) - 1 || 0));
    this.show('.scroll', tableMarkup(selection, this.page, view.getAll('trial')));

    const names = [...columns.slice(1).map(({ name }) => name), ...withheld];
    const shown = [...columns.flatMap(({ name, isHidden }) => (isHidden ? [] : name)), ...view.getAll('show')];
    this.show('.choices', choices('column', names, shown));

    const [first, last] = [this.page * pageSize + 1, Math.min(matching.length, (this.page + 1) * pageSize)];
    const problem = matching.length === 0 ? filter.terms.find(({ problem }) => problem)?.problem : undefined;
    const range = `${formatCount(first)}–${formatCount(last)} of ${formatCount(matching.length)}`;
    this.find('output').textContent = problem ?? (matching.length === 0 ? 'Nothing matches' : range);
    this.find('input').ariaInvalid = String(problem !== undefined);
    const isPlain = rows.length < fewestToFilter && !this.data.columns.some(({ isHidden }) => isHidden);
    this.find('.toolbar').hidden = isPlain && view.get('filter') === null && view.get('hide') === null;
    this.find('.controls').hidden = lastPage === 0;
    this.find('[data-turn="-1"]').ariaDisabled = String(this.page === 0);
    this.find('[data-turn="1"]').ariaDisabled = String(this.page === lastPage);
  }

  protected override choose({ name, value }: HTMLInputElement): void {
    const { view, data } = this;
    if (name === 'filter') return view.set({ filter: value === '' ? [] : [value], page: [] });
    // Columns are noted by how they differ from the usual, so that one that appears later is shown as it would be.
    const isUsual = data.columns.some((column) => column.name === value && !column.isHidden);
    const list = name === 'trial' ? name : isUsual ? 'hide' : 'show';
    view.set({ [list]: toggled(view.getAll(list), value) });
    if (data.withheld?.includes(value)) document.dispatchEvent(new Event('stale'));
  }
}

/** The table of trials on the page that `element` is part of. */
export function trialsBeside(element: Element): Selection | undefined {
  const table = element.closest('.page')?.querySelector('sortable-table:not([data-name])');
  return table instanceof SortableTable ? table.selection : undefined;
}

customElements.define('sortable-table', SortableTable);
