import { formatDuration, formatNumber } from '../format.js';

/** What the server hands to a table's script. */
export interface TableData {
  columns: Column[];
  rows: Row[];
  /** Columns that would make the page too heavy. They are sent once the view names them. */
  withheld?: string[];
  /** Its rows are trials, which can be ticked to be charted. */
  hasTicks?: boolean;
}

export interface Column {
  name: string;
  isNumeric?: boolean;
  /** Until the reader chooses it. */
  isHidden?: boolean;
  /** `place` is the rank of a trial's point, from 1, and `point` is what its repeats share. */
  role?: 'parameter' | 'metric' | 'place' | 'point';
  /** Of a parameter's axis. */
  scale?: 'linear' | 'log' | 'point';
}

export type Row = Cell[];

/** A number is shown rounded, and is sorted and compared as it is. */
export type Cell = string | number | { seconds: number } | RichCell;

export interface RichCell {
  text: string;
  /** What it is sorted and compared by, if its text will not do. */
  key?: number;
  href?: string;
  /** Shows the text as a state's badge. */
  isState?: boolean;
  /** Shows a bar before the text. */
  share?: number;
  /** Shows a badge after it. */
  remark?: string;
}

export type Key = number | string;

const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

export function rich(cell: Cell = ''): RichCell {
  if (typeof cell === 'number') return { text: formatNumber(cell), key: cell };
  if (typeof cell === 'string') return { text: cell };
  return 'seconds' in cell ? { text: formatDuration(cell.seconds * 1000), key: cell.seconds } : cell;
}

export function keyOf(cell?: Cell): Key {
  if (typeof cell === 'number' || cell === '') return cell;
  const { text, key = text.trim() === '' ? NaN : Number(text) } = rich(cell);
  return Number.isNaN(key) ? text : key;
}

export function compare(a: Key, b: Key): number {
  if (a === b) return 0;
  if (typeof a === 'number' && typeof b === 'number') return a > b ? 1 : -1;
  return collator.compare(String(a), String(b));
}

/** Blanks come last either way. */
export function sortRows(rows: readonly Row[], column: number, sign: 1 | -1): Row[] {
  const isBlank = (key: Key): number => Number(key === '' || key === 'NaN');
  const keyed = rows.map((row) => ({ row, key: keyOf(row[column]) }));
  return keyed.sort((a, b) => isBlank(a.key) - isBlank(b.key) || sign * compare(a.key, b.key)).map(({ row }) => row);
}
