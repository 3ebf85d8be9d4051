import { parseFilter, type Filter } from './filter.js';
import { sortRows, type Column, type Row, type TableData } from './rows.js';

/** The reader's choices, as the address holds them. */
export type View = Pick<URLSearchParams, 'get' | 'getAll'>;

/** A table as the reader has chosen to see it. */
export interface Selection extends TableData {
  filter: Filter;
  /** Those that pass the filter, in the chosen order. */
  matching: Row[];
  order?: { column: Column; sign: 1 | -1 };
}

export function select(table: TableData, view: View): Selection {
  const [shown, hidden] = [view.getAll('show'), view.getAll('hide')];
  const columns = table.columns.map((column) => ({
    ...column,
    isHidden: column.isHidden ? !shown.includes(column.name) : hidden.includes(column.name),
  }));
  const filter = parseFilter(view.get('filter') ?? '', columns);
  const matching = table.rows.filter((row) => filter.holds(row));
  const column = columns.find(({ name }) => name === view.get('sort'));
  if (column === undefined) return { ...table, columns, filter, matching };
  const sign = view.get('order') === 'descending' ? -1 : 1;
  const sorted = sortRows(matching, columns.indexOf(column), sign);
  return { ...table, columns, filter, matching: sorted, order: { column, sign } };
}
