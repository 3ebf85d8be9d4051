import Papa from 'papaparse';
import { rowOf, type Decoder, type Entry, type Row, type Text } from '../row.js';
import { LineSplitter, longestLine } from './lines.js';
import { parseNumber } from './number.js';

const remark = /^\s*(#|sep=.$)/;

/** A table with a name over each column, as Lightning and Keras write. Empty cells are values that were not reported. */
export function csvDecoder(): Decoder {
  const [lines, table] = [new LineSplitter(), new Table()];
  return {
    push: (chunk) => table.read(lines.push(chunk)),
    // A last line that is short of cells is half written, and no fault.
    end: () => table.read(lines.end()).filter(({ notes }) => notes === undefined || notes.spoils !== undefined),
  };
}

/** Whether these first lines are a header and a record under it. */
export function looksLikeCsv(lines: readonly string[]): boolean {
  const [first] = new Table().read(lines);
  const isColumn = ([name]: Entry): boolean => !/[:={]/.test(name);
  return first !== undefined && first.entries.length > 0 && first.entries.every(isColumn) && !lines.some(isPrinted);
}

function isPrinted(line: string): boolean {
  return !remark.test(line) && /^\s*\||\p{L} ?[:=] ?[\d.]/u.test(line);
}

class Table {
  private names: string[] = [];
  private delimiter = ',';
  private hasData = false;
  /** The start of a record whose quotes are still open. */
  private unfinished = '';
  /** What marks decimals, once a cell has shown it. */
  private decimalMark?: '.' | ',';

  read(lines: readonly string[]): Row[] {
    const wanted = lines.filter((line) => this.unfinished !== '' || !remark.test(line));
    let first = 0;
    while (!this.hasData && first < wanted.length && this.takeAsHeader(wanted[first] as string)) first++;
    if (first === wanted.length) return [];
    this.hasData = true;

    const text = `${this.unfinished}${wanted.slice(first).join('\n')}\n`;
    const parser = new Papa.Parser({ delimiter: this.delimiter, newline: '\n' });
    const { data, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
    this.unfinished = text.slice(meta.cursor);
    const rows = data.flatMap((cells) => this.rowsOf(cells.map(tidy)));
    if (this.unfinished.length <= longestLine) return rows;
    this.unfinished = '';
    return [...rows, warn('A quote is never closed, so the rows after it were not read.')];
  }

  /** Whatever line of words comes last before the numbers is the header, so a title above it does no harm. */
  private takeAsHeader(line: string): boolean {
    const cellsOf = (config: Papa.ParseConfig): Papa.ParseResult<string[]> => Papa.parse<string[]>(line, config);
    const cells = cellsOf({ delimiter: this.delimiter }).data[0] ?? [];
    if (this.names.length > 0 && cells.some((cell) => isNumeric(tidy(cell)))) return false;
    if (!/\p{L}/u.test(line)) return true;
    const { data, meta } = cellsOf({ delimitersToGuess: [',', ';', '\t', '|'] });
    const written = data[0]?.map(tidy) ?? [];
    // A name beside each value needs no header.
    const isPair = written.length === 2 && /^\S+$/.test(written[0] as string) && isNumeric(written[1] as string);
    [this.names, this.delimiter] = [isPair ? ['metric', 'value'] : written, meta.delimiter];
    if (meta.delimiter === ';') this.decimalMark = ',';
    return !isPair;
  }

  private rowsOf(cells: string[]): Row[] {
    if (!cells.some(isNumeric)) {
      if (this.isHeader(cells)) this.names = cells;
      return [];
    }
    if (cells.length < this.names.length || cells.slice(this.names.length).some((cell) => cell !== ''))
      return [warn(`A row of ${cells.length} cells under a header of ${this.names.length} names was not read.`)];

    if (cells.some((cell) => decimalComma.test(cell) && !eitherWay.test(cell))) this.decimalMark = ',';
    else if (cells.some((cell) => /\d\.\d|,\d{3},/.test(cell) && isNumeric(cell))) this.decimalMark ??= '.';
    const [entries, texts, doubts]: [Map<string, number>, Text[], Row[]] = [new Map<string, number>(), [], []];
    for (const [index, cell] of cells.entries()) {
      const [name = '', value] = [this.names[index], this.numberIn(cell)];
      if (value === undefined) texts.push([name, cell]);
      if (!name || value === undefined) continue;
      if (!Object.is(entries.get(name) ?? value, value))
        doubts.push(warn(`Two columns are named ${name}. Rename one.`, name));
      else if (this.decimalMark !== undefined || !eitherWay.test(cell)) entries.set(name, value);
      else
        doubts.push(warn(`${name} is "${cell}", whose comma may mark decimals or thousands. Write it without.`, name));
    }
    return [rowOf([...entries], texts), ...doubts];
  }

  /** A writer that has gained a column, or has been started again, writes its header anew. */
  private isHeader(cells: string[]): boolean {
    const isNames = cells.slice(1).every((cell) => /\p{L}/u.test(cell)) && new Set(cells).size === cells.length;
    return isNames && (cells.length > 1 || this.names.length === 1) && cells.some((cell) => /\p{L}/u.test(cell));
  }

  private numberIn(cell: string): number | undefined {
    const isEuropean = this.decimalMark === ',' && decimalComma.test(cell);
    return parseNumber(isEuropean ? cell.replace(/[. \u00a0\u202f]/g, '').replace(',', '.') : cell);
  }
}

const decimalComma = /^[+\u2212-]?(?:\d{1,320}|\d{1,3}(?:[. \u00a0\u202f]\d{3}){1,5}),\d{1,400}(?:e[+-]?\d+)? ?%?$/i;
const eitherWay = /^[+\u2212-]?[1-9]\d{0,2},\d{3}$/;

function isNumeric(cell: string): boolean {
  return decimalComma.test(cell) || parseNumber(cell) !== undefined;
}

/** Quotes that follow a space are not CSV's own, but mean the same. */
function tidy(cell: string): string {
  return cell.trim().replace(/^"(.*)"$/, '$1');
}

function warn(warning: string, spoils?: string): Row {
  return { entries: [], notes: { warning, spoils } };
}
