import { html, type Content, type Html } from '../html.js';
import { badge, link, progressBar } from '../parts/blocks.js';
import { rich, type Cell, type Column, type Row } from './rows.js';
import type { Selection } from './selection.js';

export const pageSize = 25;

/** One page of a table, from 0. */
export function tableMarkup(selection: Selection, page: number, ticked: readonly string[] = []): Html {
  const { columns, matching, order, hasTicks } = selection;
  const heading = (column: Column): Html => {
    const sort = order?.column !== column ? 'none' : order.sign === 1 ? 'ascending' : 'descending';
    const button = html`<button type="button" data-column="${column.name}">${column.name}</button>`;
    return html`<th scope="col" class="${alignment(column)}" aria-sort="${sort}">${button}</th>`;
  };
  const tick = (trial: string): Html =>
    checkbox('trial', trial, ticked.includes(trial), html`aria-label="Chart ${trial}"`);
  const cell = (row: Row, column: Column, index: number): Html => {
    const { text } = rich(row[index]);
    const content = [hasTicks && index === 0 && tick(text), cellContent(row[index])];
    return html`<td class="${alignment(column)}" ${text.length > 20 && html`title="${text}"`}>${content}</td>`;
  };
  const line = (row: Row): Html =>
    html`<tr>
      ${columns.map((column, index) => !column.isHidden && cell(row, column, index))}
    </tr>`;
  return html`<table>
    <thead>
      <tr>
        ${columns.map((column) => !column.isHidden && heading(column))}
      </tr>
    </thead>
    <tbody>
      ${matching.slice(page * pageSize, (page + 1) * pageSize).map(line)}
    </tbody>
  </table>`;
}

export function alignment(column?: Column): string {
  return column?.isNumeric ? 'numeric' : column?.name === 'Reason' ? 'reason' : '';
}

/** The inside of a menu of names to tick. */
export function choices(group: string, names: readonly string[], chosen: readonly string[]): Html {
  return html`${names.map((name) => html`<label>${checkbox(group, name, chosen.includes(name))}${name}</label>`)}`;
}

function checkbox(name: string, value: string, isChecked: boolean, label?: Html): Html {
  return html`<input type="checkbox" name="${name}" value="${value}" ${label} ${isChecked && html`checked`} />`;
}

function cellContent(cell?: Cell): Content {
  const { text, href, isState, share, remark } = rich(cell);
  return [
    share !== undefined && progressBar(share),
    link(isState ? badge(text) : text, href),
    remark !== undefined && html` ${badge(remark)}`,
  ];
}
