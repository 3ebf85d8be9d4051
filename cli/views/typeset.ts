import { formatNumber } from '../../domain/format.js';
import { pythonStr } from '../../domain/python.js';
import type { PrintedCells, Table } from '../../kinds/table.js';

interface Style {
  text(text: string): string;
  plusMinus: string;
}

const markdown: Style = {
  // An underscore within a word is no markup.
  text: (text) => text.replace(/[\\`*[\]<>|&~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&'),
  plusMinus: ' ± ',
};

const latexNames: Record<string, string> = {
  '\\': 'backslash',
  '~': 'asciitilde',
  '^': 'asciicircum',
  '<': 'less',
  '>': 'greater',
  '|': 'bar',
};
const latex: Style = {
  // After the end of a row, a bracket or a star would be read as its argument.
  text: (text) =>
    text.replace(/[&%$#_{}\\~^<>|[*]/g, (mark) =>
      mark in latexNames ? `\\text${latexNames[mark]}{}` : '[*'.includes(mark) ? `{${mark}}` : `\\${mark}`,
    ),
  plusMinus: ' $\\pm$ ',
};

export function markdownText(table: Table): string {
  const { header, body, isNumeric } = layOut(table, markdown);
  const rule = isNumeric.map((right) => (right ? '---:' : '---'));
  return [header, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** It needs no package. */
export function latexText(table: Table): string {
  const { header, body, isNumeric } = layOut(table, latex);
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
  const columns = isNumeric.map((right) => (right ? 'r' : 'l')).join('');
  return [
    `\\begin{tabular}{${columns}}`,
    '\\hline',
    line(header),
    '\\hline',
    ...body.map(line),
    '\\hline',
    '\\end{tabular}',
  ].join('\n');
}

function layOut(
  { rows, printed, firstColumns }: Table,
  style: Style,
): { header: string[]; body: string[][]; isNumeric: boolean[] } {
  const all: PrintedCells[] = printed ?? rows;
  const used = new Set(all.flatMap((cells) => cells.map(([column]) => column)));
  const columns = [...new Set([...firstColumns.filter((column) => used.has(column) || used.size === 0), ...used])];
  const grid = all
    .map((cells) => new Map(cells.map((cell) => [cell[0], cell])))
    .map((cells) => columns.map((column) => cells.get(column)));
  const text = (written: string): string => style.text(written.replace(/\s+/g, ' '));
  const print = ([, value, sd]: Partial<PrintedCells[number]> = []): string => {
    if (typeof value !== 'number') return value === undefined ? '' : text(pythonStr(value));
    return sd === undefined ? formatNumber(value) : withDeviation(value, sd).join(style.plusMinus);
  };
  return {
    header: columns.map(text),
    body: grid.map((cells) => cells.map(print)),
    isNumeric: columns.map((_, index) =>
      grid.every((cells) => ['number', 'bigint', 'undefined'].includes(typeof cells[index]?.[1])),
    ),
  };
}

/** The deviation to two figures, and the mean to the same place. */
function withDeviation(mean: number, sd: number): string[] {
  const places = 1 - Math.floor(Math.log10(Number(sd.toPrecision(2))));
  return places <= 12
    ? [mean, sd].map((number) => number.toFixed(Math.max(0, places)))
    : [formatNumber(mean), formatNumber(Number(sd.toFixed(12)))];
}
