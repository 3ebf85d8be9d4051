import { UserError } from '../../../domain/errors.js';
import type { Leaf } from '../../../domain/search/space/leaves.js';
import { readDocument } from '../../../domain/spec/document.js';
import type { Value } from '../../../domain/values.js';
import { parseNumber } from '../../../metrics/decoders/number.js';

export function isBlank(cell: string): boolean {
  return /^(?:-|n\/?a|#n\/a|none|null|undefined)?$/i.test(cell);
}

/** Undefined if the cell holds no number, or one whose comma may mark decimals or thousands. */
export function numberIn(cell: string, hasDecimalCommas: boolean): number | undefined {
  const mayBeThousands = /^[+\u2212-]?[1-9]\d{0,2},\d{3}$/.test(cell);
  if (mayBeThousands && !hasDecimalCommas) return undefined;
  const isDecimalComma = /^[^,]*\d,\d+(?:e[+-]?\d+)? ?%?$/i.test(cell);
  return parseNumber(
    isDecimalComma ? cell.replace(/[.\s]/g, '').replace(',', '.') : cell.replace(/(?<=\d)\s(?=\d{3})/g, ''),
  );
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
export function paramIn(cell: string, { distribution, dimension }: Leaf, hasDecimalCommas: boolean): Value | undefined {
  const number = numberIn(cell, hasDecimalCommas);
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
