import { counterOf, rowOf, splitWord, type Entry, type Row, type Text } from '../../row.js';
import { parseNumber } from '../number.js';
import { nameText } from './names.js';

const border = /[|\u2502\u2503\u2551]/;
const wholeName = new RegExp(`^${nameText}$`);
const settingsColumn = /^(?:(?:hyper-?)?param(?:eter)?|arg(?:ument)?|setting|option|config)s?$/i;
const mostColumns = 200;

/** Reads tables with `|` between their cells: a name over each column, or a name beside each value. */
export class Tables {
  /** The last header of each width, since other lines come between a table's rows. */
  private readonly headers = new Map<number, string[]>();
  /** Such as `rollout/`, which the indented names below it continue. */
  private section?: { name: string; indent: number };

  /** Undefined if the line is no part of such a table. */
  read(line: string): Row | undefined {
    if (!border.test(line)) return undefined;
    const written = line.trim().split(border);
    if (written[0] === '') written.shift();
    if (written.at(-1) === '') written.pop();
    if (written.length < 2 || written.length > mostColumns) return undefined;
    const cells = written.map((cell) => cell.trim());
    const numbers = cells.map(parseNumber);

    if (numbers.every((number) => number === undefined)) return this.takeHeader(cells, indentOf(written[0]));
    const [header = [], [label = '']] = [this.headers.get(cells.length), cells];
    if (settingsColumn.test(header[0] ?? '')) return { entries: [] };
    const isLabelled = wholeName.test(label) && numbers[0] === undefined;
    if (cells.length === 2 && isLabelled && !(splitWord.test(label) && header.length > 0))
      return rowOf([[this.sectionAt(indentOf(written[0])) + label, numbers[1] as number]]);
    if (header.length === 0) return undefined;

    const entries = numbers.flatMap((number, index): Entry[] => {
      const name = header[index];
      if (!name || number === undefined) return [];
      if (!isLabelled || counterOf(name)) return [[name, number]];
      return [splitWord.test(name) ? [label, number, name] : [name, number, label]];
    });
    const texts = cells.flatMap((cell, index): Text[] =>
      numbers[index] === undefined ? [[header[index] || '#', cell]] : [],
    );
    const row = rowOf(entries, texts);
    // An epoch is often written as `3/10`.
    if (counterOf(header[0] ?? '') === 'epoch') row.epoch ??= parseNumber(label.split('/')[0] ?? '');
    return row;
  }

  private takeHeader(cells: string[], indent: number): Row | undefined {
    const [first = '', second] = cells;
    if (cells.length === 2 && second === '' && first.endsWith('/')) this.section = { name: first, indent };
    else if (cells.slice(1).every((cell) => wholeName.test(cell))) this.headers.set(cells.length, cells);
    else return undefined;
    return { entries: [] };
  }

  private sectionAt(indent: number): string {
    return this.section && indent > this.section.indent ? this.section.name : '';
  }
}

function indentOf(cell = ''): number {
  return cell.length - cell.trimStart().length;
}
