import { formatDuration, formatNumber } from '../format.js';
import { html, jsonScript, type Content, type Html } from '../html.js';
import { badge, link } from './blocks.js';
import type { Cell, Column } from './table-data.js';

const pageSize = 25;

export function plainTable(allColumns: Column[], allRows: Content[][]): Html {
  return markup(...withoutIdleReason(allColumns, allRows));
}

function markup(columns: readonly Column[], rows: readonly Content[][]): Html {
  const alignment = (index: number): string => (columns[index]?.isNumeric ? 'numeric' : '');
  const line = (row: readonly Content[]): Html =>
    html`<tr>
      ${row.map((cell, index) => html`<td class="${alignment(index)}">${cell}</td>`)}
    </tr>`;
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${columns.map(({ name }, index) => html`<th scope="col" class="${alignment(index)}">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(line)}
      </tbody>
    </table>
  </div>`;
}

/** Its first page is markup, for a reader without scripts. The rest is data, which browser/table.ts draws. */
export function sortableTable(allColumns: Column[], allRows: Cell[][], exampleFilter: string): Html {
  const [columns, rows] = withoutIdleReason(allColumns, allRows);
  const firstPage = rows.slice(0, pageSize).map((row) => row.map(cellContent));
  return html`<sortable-table>
    ${jsonScript({ columns, rows, pageSize })}
    <div data-own>
      <div class="toolbar">
        <input type="search" aria-label="Filter" placeholder="Filter, such as: ${exampleFilter}" />
        <output class="quiet"></output>
        <button type="button" data-turn="-1">Previous</button>
        <button type="button" data-turn="1">Next</button>
      </div>
      ${markup(columns, firstPage)}
    </div>
  </sortable-table>`;
}

export function numberCell(value: number | null | undefined): Cell {
  return value === null || value === undefined ? '' : formatNumber(value);
}

/** The best trials of a long sweep may differ only in digits that are not shown. */
export function exactCell(value: number | null): Cell {
  return value !== null && Number.isFinite(value) ? { text: formatNumber(value), key: value } : numberCell(value);
}

export function metricCell(metrics: Record<string, number>, name: string): Cell {
  return numberCell(Object.hasOwn(metrics, name) ? metrics[name] : undefined);
}

export function durationCell(ms: number | undefined): Cell {
  return ms === undefined ? '' : { text: formatDuration(ms), key: ms / 1000 };
}

export function numeric(name: string): Column {
  return { name, isNumeric: true };
}

/** A last column of reasons is only worth its room if there is one to give. */
function withoutIdleReason<T>(columns: Column[], rows: T[][]): [Column[], T[][]] {
  const isIdle = columns.at(-1)?.name === 'Reason' && !rows.some((row) => row.at(-1));
  return isIdle ? [columns.slice(0, -1), rows.map((row) => row.slice(0, -1))] : [columns, rows];
}

function cellContent(cell: Cell): Content {
  if (typeof cell === 'string') return cell;
  return cell.isState ? badge(cell.text) : link(cell.text, cell.href);
}
