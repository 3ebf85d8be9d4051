import { parse } from 'csv-parse/sync';
import { lineDecoder, type MetricsDecoder } from './decoder.js';
import { parseNumber, type Row } from './rows.js';

interface Header {
  names: string[];
  delimiter: string;
}

/** A table with a name over each column, as Lightning and Keras write. Empty cells are values that were not reported. */
export function csvDecoder(): MetricsDecoder {
  let header: Header | undefined;
  let hasData = false;
  let hasDecimalComma = false;

  const numberIn = (cell: string): number | undefined => {
    const withComma = /^\s*[+-]?\d+,\d+(e[+-]?\d+)?\s*$/i.test(cell);
    // "1,234" may be a thousand and more, unless semicolons or another cell show that commas mark decimals.
    hasDecimalComma ||= withComma && (header?.delimiter === ';' || !/^\s*[+-]?[1-9]\d{0,2},\d{3}\s*$/.test(cell));
    return parseNumber(withComma && hasDecimalComma ? cell.replace(',', '.') : cell);
  };

  return lineDecoder((line, isLast) => {
    if (/^\s*(#|sep=.$)/.test(line)) return [];
    const cells = header ? cellsOf(line, header.delimiter) : [];
    const hadDecimalComma = hasDecimalComma;
    const row = cells.flatMap((cell, index): Row => {
      const [name, value] = [header?.names[index], numberIn(cell)];
      return name && value !== undefined ? [[name, value]] : [];
    });
    if (isLast) {
      // It may be half written and is read again, so nothing is learned from it.
      hasDecimalComma = hadDecimalComma;
      return cells.length < (header?.names.length ?? 0) ? [] : [row];
    }
    // Whatever line of words comes last before the numbers is the header, so a title above it does no harm.
    if (row.length === 0 && !hasData && /\p{L}/u.test(line)) header = readHeader(line);
    hasData ||= row.length > 0;
    return [row];
  });
}

function readHeader(line: string): Header {
  const headers = [',', ';', '\t', '|'].map((delimiter) => ({
    delimiter,
    names: cellsOf(line, delimiter).map((name) => name.trim()),
  }));
  return headers.reduce((widest, header) => (header.names.length > widest.names.length ? header : widest));
}

function cellsOf(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter);
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: delimiter !== '\t' })[0] ?? [];
  } catch {
    return [];
  }
}
