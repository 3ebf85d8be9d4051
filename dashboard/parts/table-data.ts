/** What the server hands to a table's script. */
export interface TableData {
  columns: Column[];
  rows: Cell[][];
  pageSize: number;
}

export interface Column {
  name: string;
  isNumeric?: boolean;
}

export type Cell = string | RichCell;

export interface RichCell {
  text: string;
  /** What it is sorted and compared by, if its text will not do. */
  key?: number;
  href?: string;
  /** Shows the text as a state's badge. */
  isState?: boolean;
}
