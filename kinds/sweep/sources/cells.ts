import { UserError } from '../../../domain/errors.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { readDocument } from '../../../domain/spec/document.js';
import type { Value } from '../../../domain/values.js';
import { parseNumber } from '../../../metrics/decoders/number.js';

export function isBlank(cell: string): boolean {
  return /^(?:-|n\/?a|#n\/a|none|null|undefined)?$/i.test(cell);
}

/** What a file's numbers have before their decimals. Undefined if none of them shows it. */
export type DecimalMark = '.' | ',' | undefined;

const eitherWay = /^[+\u2212-]?[1-9]\d{0,2}[.,]\d{3}$/;
const withDecimalComma = /^[+\u2212-]?[\d.\s]{1,320},\d{1,400}(?:e[+-]?\d+)? ?%?$/i;

export function decimalMarkOf(cells: readonly string[]): DecimalMark {
  const telling = cells.filter((cell) => !eitherWay.test(cell));
  if (telling.some((cell) => cell.includes('.') && parseNumber(cell) !== undefined)) return '.';
  return telling.some((cell) => withDecimalComma.test(cell)) ? ',' : undefined;
}

/** Undefined if the cell holds no number, or one whose comma may mark decimals or thousands. */
export function numberIn(cell: string, mark: DecimalMark): number | undefined {
  if (eitherWay.test(cell) && mark === undefined && cell.includes(',')) return undefined;
  const isEuropean = eitherWay.test(cell) ? mark === ',' : withDecimalComma.test(cell);
  const digits = cell.replace(/(?<=\d)\s(?=\d{3})/g, '');
  return parseNumber(isEuropean ? digits.replaceAll('.', '').replace(',', '.') : digits);
}

/** A list, a map or a constant, as Python or JSON writes it. Anything else is text. */
export function valueIn(cell: string): Value {
  if (/^(?:true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
  if (!/^[[({].*[\])}]$/s.test(cell)) return cell;
  try {
    return readDocument(cell.replace(/^\((.*)\)$/s, '[$1]'), 'cell', ['parameters', 'cell', 'value']).value;
  } catch (error) {
    if (error instanceof UserError) return cell;
    throw error;
  }
}

/** The value that a cell gives a parameter. Undefined if it gives none, and NaN if it should be a number and is not. */
export function paramIn(cell: string, { distribution, dimension }: Leaf, mark: DecimalMark): Value | undefined {
  const number = numberIn(cell, mark);
  if (distribution.kind !== 'choice') {
    if (isBlank(cell)) return undefined;
    return Number.isInteger(number) && typeof dimension.quantile(0.5) === 'bigint' ? BigInt(number!) : (number ?? NaN);
  }
  // pandas writes None as an empty cell.
  const readings = [cell, ...(isBlank(cell) ? [null] : [number ?? valueIn(cell)])];
  const choice = readings.find((reading) => dimension.position(reading) !== undefined);
  if (choice !== undefined) return dimension.quantile(dimension.position(choice)!);
  if (isBlank(cell)) return undefined;
  return dimension.type === 'discrete' ? (number ?? NaN) : readings.at(-1);
}
