import type { Cell, Column, Row, TableData } from '../explore/rows.js';
import { select } from '../explore/selection.js';
import { alignment, pageSize, tableMarkup } from '../explore/table.js';
import { html, jsonScript, type Content, type Html } from '../html.js';
import { menu } from './blocks.js';

export function plainTable(allColumns: Column[], allRows: Content[][]): Html {
  const [columns, rows] = withoutIdleReason(allColumns, allRows);
  const line = (row: readonly Content[]): Html =>
    html`<tr>
      ${row.map((cell, index) => html`<td class="${alignment(columns[index])}">${cell}</td>`)}
    </tr>`;
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${columns.map((column) => html`<th scope="col" class="${alignment(column)}">${column.name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(line)}
      </tbody>
    </table>
  </div>`;
}

export interface TableOptions {
  /** Of a filter. */
  example: string;
  /** Comes before its choices in the address. A page's main table has none. */
  name?: string;
}

/** Its first page is markup, for a reader without scripts. The rest is data, which browser/table.ts draws. */
export function sortableTable(table: TableData, { example, name }: TableOptions): Html {
  const [columns, rows] = withoutIdleReason(table.columns, table.rows);
  const firstPage = select({ columns, rows: rows.slice(0, pageSize) }, new URLSearchParams());
  const hint = html`placeholder="Filter, such as: ${example}"`;
  return html`<sortable-table ${name && html`data-name="${name}"`}>
    ${jsonScript({ ...table, columns, rows })}
    <div data-own>
      <div class="toolbar">
        <input type="search" name="filter" aria-label="Filter" autocomplete="off" data-unset="" ${hint} />
        ${menu('Columns')}
        <output class="quiet"></output>
        <span class="controls">
          <button type="button" data-turn="-1">Previous</button>
          <button type="button" data-turn="1">Next</button>
        </span>
      </div>
      <div class="scroll">${tableMarkup(firstPage, 0)}</div>
    </div>
  </sortable-table>`;
}

/** JSON has no NaN and no infinity. */
export function numberCell(value: number | null | undefined): Cell {
  return value === null || value === undefined ? '' : Number.isFinite(value) ? value : String(value);
}

export function durationCell(ms: number | undefined): Cell {
  return ms === undefined ? '' : { seconds: ms / 1000 };
}

const failures = ['failed', 'timed-out', 'lost', 'refused'];

export function isFailure(state: string): boolean {
  return failures.includes(state);
}

/** A state and its reason. If that is a failure, both lead to its log. */
export function outcomeCells(state: string, reason: string | null | undefined, logUrl: () => string): [Cell, Cell] {
  const href = isFailure(state) ? logUrl() : undefined;
  return [{ text: state, isState: true, href }, href && reason ? { text: reason, href } : (reason ?? '')];
}

export function numeric(name: string): Column {
  return { name, isNumeric: true };
}

/** A last column of reasons is only worth its room if there is one to give. */
function withoutIdleReason<T extends Row | Content[]>(columns: Column[], rows: T[]): [Column[], T[]] {
  const isIdle = columns.at(-1)?.name === 'Reason' && !rows.some((row) => row.at(-1));
  return isIdle ? [columns.slice(0, -1), rows.map((row) => row.slice(0, -1) as T)] : [columns, rows];
}
